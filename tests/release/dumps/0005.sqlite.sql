BEGIN TRANSACTION;
CREATE TABLE actions (
	id INTEGER NOT NULL, 
	issue_id INTEGER, 
	actor TEXT NOT NULL, 
	description TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_actions PRIMARY KEY (id), 
	CONSTRAINT fk_actions_issue_id FOREIGN KEY(issue_id) REFERENCES issues (id)
);
INSERT INTO "actions" VALUES(1,NULL,'the API token''s holder','split cluster 2','2026-12-31 07:40:29.113382');
INSERT INTO "actions" VALUES(2,1,'the API token''s holder','merged another cluster into its own','2026-12-31 07:40:29.231565');
INSERT INTO "actions" VALUES(3,NULL,'the API token''s holder','renamed cluster 1','2026-12-31 07:40:29.752845');
INSERT INTO "actions" VALUES(4,2,'the API token''s holder','marked it as a question or request: “The kernel is too wide”','2026-12-31 07:40:29.823940');
INSERT INTO "actions" VALUES(5,6,'the agent','proposed a script','2026-12-31 07:40:30.755949');
INSERT INTO "actions" VALUES(6,5,'the API token''s holder','chose to label it on GitHub','2026-12-31 07:40:51.970608');
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0005');
CREATE TABLE aliases (
	name TEXT NOT NULL, 
	repository_id INTEGER NOT NULL, 
	CONSTRAINT pk_aliases PRIMARY KEY (name), 
	CONSTRAINT fk_aliases_repository_id FOREIGN KEY(repository_id) REFERENCES repositories (id)
);
INSERT INTO "aliases" VALUES('acme/nets',1);
INSERT INTO "aliases" VALUES('pytorch/pytorch',2);
CREATE TABLE builds (
	name TEXT NOT NULL, 
	version TEXT NOT NULL, 
	backend VARCHAR(32) NOT NULL, 
	wheel TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	created_at DATETIME NOT NULL, library TEXT DEFAULT 'mxnet' NOT NULL, 
	CONSTRAINT pk_builds PRIMARY KEY (name)
);
INSERT INTO "builds" VALUES('my-fix','1.9.1','cpu','mxnet-1.9.1-py3-none-linux_x86_64.whl','ecdee2eabad4a4855d22d65980639dd0084f329264dcec204141da0efa928f15','2026-12-31 07:40:29.947527','mxnet');
CREATE TABLE candidates (
	issue_id INTEGER NOT NULL, 
	script_hash TEXT NOT NULL, 
	CONSTRAINT pk_candidates PRIMARY KEY (issue_id, script_hash), 
	CONSTRAINT fk_candidates_issue_id FOREIGN KEY(issue_id) REFERENCES issues (id), 
	CONSTRAINT fk_candidates_script_hash FOREIGN KEY(script_hash) REFERENCES scripts (hash)
);
INSERT INTO "candidates" VALUES(1,'780926afcb6abe6f4b20c7841d99f4e923c4d644194074098db611aac01cc534');
INSERT INTO "candidates" VALUES(2,'f80dcdfeb70bc6bcddd31b65fbc3e30f2712fd6c56f7f5c70986dbd0caf88208');
INSERT INTO "candidates" VALUES(5,'c577084ba045a8e4a647ed45573bf5f4cf36d57631f245751922eb6926fa1ffb');
INSERT INTO "candidates" VALUES(7,'7b6adb66f1638005388b8f610ce5c39b06545cc34a84d759127b68ab63f322c0');
CREATE TABLE cells (
	issue_id INTEGER NOT NULL, 
	build_id TEXT NOT NULL, 
	verdict VARCHAR(32) NOT NULL, 
	settled VARCHAR(32), 
	runs INTEGER NOT NULL, 
	reproductions INTEGER NOT NULL, signal TEXT, 
	CONSTRAINT pk_cells PRIMARY KEY (issue_id, build_id), 
	CONSTRAINT fk_cells_issue_id FOREIGN KEY(issue_id) REFERENCES issues (id)
)
 WITHOUT ROWID

;
INSERT INTO "cells" VALUES(1,'1.5.1-cpu','reproduced','reproduced',3,3,NULL);
INSERT INTO "cells" VALUES(1,'1.6.0-cpu','passed','passed',5,0,NULL);
INSERT INTO "cells" VALUES(2,'1.5.1-cpu','passed','passed',1,0,NULL);
INSERT INTO "cells" VALUES(2,'1.6.0-cpu','passed','passed',1,0,NULL);
INSERT INTO "cells" VALUES(5,'torch-2.14.1-cpu','other_failure','other_failure',1,0,'SIGFPE');
INSERT INTO "cells" VALUES(7,'1.5.1-cpu','queued',NULL,0,0,NULL);
INSERT INTO "cells" VALUES(7,'1.6.0-cpu','queued',NULL,0,0,NULL);
CREATE TABLE choices (
	id INTEGER NOT NULL, 
	kind VARCHAR(32) NOT NULL, 
	cluster_id INTEGER NOT NULL, 
	name TEXT, 
	author TEXT, 
	created_at DATETIME NOT NULL, 
	undone_at DATETIME, first_rename_id INTEGER, 
	CONSTRAINT pk_choices PRIMARY KEY (id), 
	CONSTRAINT fk_choices_cluster_id FOREIGN KEY(cluster_id) REFERENCES clusters (id)
);
INSERT INTO "choices" VALUES(1,'split',2,NULL,'the API token''s holder','2026-12-31 07:40:29.100581',NULL,NULL);
INSERT INTO "choices" VALUES(2,'merge',2,NULL,'the API token''s holder','2026-12-31 07:40:29.175439',NULL,NULL);
INSERT INTO "choices" VALUES(3,'rename',1,'Half floats','the API token''s holder','2026-12-31 07:40:29.722355',NULL,NULL);
INSERT INTO "choices" VALUES(4,'merge',4,NULL,'the API token''s holder','2026-12-31 07:40:51.789335',NULL,NULL);
CREATE TABLE chosen (
	choice_id INTEGER NOT NULL, 
	issue_id INTEGER NOT NULL, 
	moves BOOLEAN NOT NULL, joined_later BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_chosen PRIMARY KEY (choice_id, issue_id), 
	CONSTRAINT fk_chosen_choice_id FOREIGN KEY(choice_id) REFERENCES choices (id), 
	CONSTRAINT fk_chosen_issue_id FOREIGN KEY(issue_id) REFERENCES issues (id)
);
INSERT INTO "chosen" VALUES(1,1,0,0);
INSERT INTO "chosen" VALUES(1,3,0,0);
INSERT INTO "chosen" VALUES(1,4,1,0);
INSERT INTO "chosen" VALUES(2,1,0,0);
INSERT INTO "chosen" VALUES(2,2,1,0);
INSERT INTO "chosen" VALUES(2,3,0,0);
INSERT INTO "chosen" VALUES(3,1,0,0);
INSERT INTO "chosen" VALUES(3,3,0,0);
INSERT INTO "chosen" VALUES(4,5,0,0);
INSERT INTO "chosen" VALUES(4,6,1,0);
CREATE TABLE clusters (
	id INTEGER NOT NULL, 
	anchor_id INTEGER NOT NULL, 
	name TEXT, named_by INTEGER, 
	CONSTRAINT pk_clusters PRIMARY KEY (id), 
	CONSTRAINT fk_clusters_anchor_id FOREIGN KEY(anchor_id) REFERENCES issues (id)
);
INSERT INTO "clusters" VALUES(1,2,'Half floats',3);
INSERT INTO "clusters" VALUES(2,3,NULL,NULL);
INSERT INTO "clusters" VALUES(3,4,NULL,NULL);
INSERT INTO "clusters" VALUES(4,5,NULL,NULL);
CREATE TABLE comments (
	id INTEGER NOT NULL, 
	issue_id INTEGER NOT NULL, 
	github_id BIGINT, 
	author TEXT, 
	body TEXT NOT NULL, 
	created_at DATETIME, 
	updated_at DATETIME, 
	is_deleted BOOLEAN NOT NULL, 
	CONSTRAINT pk_comments PRIMARY KEY (id), 
	CONSTRAINT fk_comments_issue_id FOREIGN KEY(issue_id) REFERENCES issues (id)
);
INSERT INTO "comments" VALUES(1,1,1003,'bob','It''s the same here; 100%.','2026-12-31 07:34:55.000000','2026-12-31 07:34:55.000000',0);
CREATE TABLE comparisons (
	build_id TEXT NOT NULL, 
	issue_id INTEGER NOT NULL, 
	baseline_id TEXT NOT NULL, 
	revision_id INTEGER NOT NULL, 
	effect VARCHAR(32) NOT NULL, 
	"before" VARCHAR(32) NOT NULL, 
	"after" VARCHAR(32) NOT NULL, 
	reason TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_comparisons PRIMARY KEY (build_id, issue_id), 
	CONSTRAINT fk_comparisons_issue_id FOREIGN KEY(issue_id) REFERENCES issues (id)
);
INSERT INTO "comparisons" VALUES('1.5.1-cpu',1,'1.6.0-cpu',1,'broke','passed','reproduced','It was compared.','2026-12-31 07:40:52.407290');
CREATE TABLE decisions (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	issue_id INTEGER NOT NULL, 
	decision VARCHAR(32), 
	note TEXT, 
	original_id INTEGER, 
	merge_id INTEGER, 
	author TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	undone_by TEXT, 
	undone_at DATETIME, 
	known TEXT NOT NULL, 
	return_cause VARCHAR(32), 
	returned_at DATETIME, 
	CONSTRAINT fk_decisions_issue_id FOREIGN KEY(issue_id) REFERENCES issues (id), 
	CONSTRAINT fk_decisions_original_id FOREIGN KEY(original_id) REFERENCES issues (id), 
	CONSTRAINT fk_decisions_merge_id FOREIGN KEY(merge_id) REFERENCES choices (id)
);
INSERT INTO "decisions" VALUES(1,5,'confirmed','For the next release',NULL,NULL,'the API token''s holder','2026-12-31 07:40:51.467887',NULL,NULL,'{"severity":0,"digests":["200a66eb4c82","f6d938504cdd"]}',NULL,NULL);
INSERT INTO "decisions" VALUES(2,6,'duplicate',NULL,5,4,'the API token''s holder','2026-12-31 07:40:51.758258',NULL,NULL,'{"severity":0,"digests":["f6d938504cdd"]}',NULL,NULL);
CREATE TABLE deliveries (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	guid TEXT NOT NULL, 
	event TEXT NOT NULL, 
	action TEXT NOT NULL, 
	repository TEXT NOT NULL, 
	repository_github_id BIGINT, 
	number INTEGER, 
	payload TEXT, 
	result TEXT, 
	received_at DATETIME NOT NULL, 
	CONSTRAINT uq_deliveries_guid UNIQUE (guid)
);
INSERT INTO "deliveries" VALUES(1,'6a7aac3b-2cad-4b56-8f67-02fc4a856ab9','issues','opened','acme/nets',1001,1,'{"action": "opened", "issue": {"id": 1002, "number": 1, "title": "Zebra \u00e9", "body": "It crashes.\n\n```python\nimport mxnet as mx\nx = mx.nd.ones((2, 3), dtype=''float16'')\ny = mx.nd.topk(x, k=2)\nprint(y.asnumpy())\n```\n\n```\nmxnet.base.MXNetError: [21:32:08] src/operator/tensor/./ordering_op-inl.h:535: This operation does not support float16\n```\n", "user": {"id": 3877663347, "login": "ann", "type": "User", "html_url": "https://github.com/ann"}, "state": "open", "locked": false, "labels": [], "assignees": [], "comments": 0, "author_association": "NONE", "created_at": "2026-12-31T07:34:54Z", "updated_at": "2026-12-31T07:34:54Z", "url": "https://api.github.com/repos/acme/nets/issues/1", "html_url": "https://github.com/acme/nets/issues/1"}, "repository": {"id": 1001, "name": "nets", "full_name": "acme/nets", "owner": {"id": 96778814, "login": "acme", "type": "User", "html_url": "https://github.com/acme"}, "private": false, "archived": false, "updated_at": "2026-12-31T07:34:53Z"}, "sender": {"id": 3877663347, "login": "ann", "type": "User", "html_url": "https://github.com/ann"}}','handled','2026-12-31 07:39:55.498298');
INSERT INTO "deliveries" VALUES(2,'9593f482-6d1a-4b4f-95a5-6f5c65c63a3b','issue_comment','created','acme/nets',1001,1,'{"action": "created", "issue": {"id": 1002, "number": 1, "title": "Zebra \u00e9", "body": "It crashes.\n\n```python\nimport mxnet as mx\nx = mx.nd.ones((2, 3), dtype=''float16'')\ny = mx.nd.topk(x, k=2)\nprint(y.asnumpy())\n```\n\n```\nmxnet.base.MXNetError: [21:32:08] src/operator/tensor/./ordering_op-inl.h:535: This operation does not support float16\n```\n", "user": {"id": 3877663347, "login": "ann", "type": "User", "html_url": "https://github.com/ann"}, "state": "open", "locked": false, "labels": [], "assignees": [], "comments": 1, "author_association": "NONE", "created_at": "2026-12-31T07:34:54Z", "updated_at": "2026-12-31T07:34:55Z", "url": "https://api.github.com/repos/acme/nets/issues/1", "html_url": "https://github.com/acme/nets/issues/1"}, "repository": {"id": 1001, "name": "nets", "full_name": "acme/nets", "owner": {"id": 96778814, "login": "acme", "type": "User", "html_url": "https://github.com/acme"}, "private": false, "archived": false, "updated_at": "2026-12-31T07:34:53Z"}, "sender": {"id": 3877663347, "login": "ann", "type": "User", "html_url": "https://github.com/ann"}, "comment": {"id": 1003, "body": "It''s the same here; 100%.", "user": {"id": 4123767104, "login": "bob", "type": "User", "html_url": "https://github.com/bob"}, "author_association": "NONE", "created_at": "2026-12-31T07:34:55Z", "updated_at": "2026-12-31T07:34:55Z", "url": "https://api.github.com/repos/acme/nets/issues/comments/1003", "html_url": "https://github.com/acme/nets/issues/1#issuecomment-1003", "issue_url": "https://api.github.com/repos/acme/nets/issues/1"}}','handled','2026-12-31 07:39:56.270678');
INSERT INTO "deliveries" VALUES(3,'fe4da001-fd95-4aa0-a9af-01f166c75143','issues','opened','acme/nets',1001,2,'{"action": "opened", "issue": {"id": 1004, "number": 2, "title": "Crash 2", "body": "It crashes.\n\n```\nmxnet.base.MXNetError: [10:01:02] src/operator/nn/pooling.cc:145: Check failed: kernel_fits: the kernel is wider than the padded input\n```\n", "user": {"id": 1993793778, "login": "reporter", "type": "User", "html_url": "https://github.com/reporter"}, "state": "open", "locked": false, "labels": [], "assignees": [], "comments": 0, "author_association": "NONE", "created_at": "2026-12-31T07:34:56Z", "updated_at": "2026-12-31T07:34:56Z", "url": "https://api.github.com/repos/acme/nets/issues/2", "html_url": "https://github.com/acme/nets/issues/2"}, "repository": {"id": 1001, "name": "nets", "full_name": "acme/nets", "owner": {"id": 96778814, "login": "acme", "type": "User", "html_url": "https://github.com/acme"}, "private": false, "archived": false, "updated_at": "2026-12-31T07:34:53Z"}, "sender": {"id": 1993793778, "login": "reporter", "type": "User", "html_url": "https://github.com/reporter"}}','handled','2026-12-31 07:39:56.359646');
INSERT INTO "deliveries" VALUES(4,'4119595e-1ac7-4850-bdf9-cb06dac77667','issues','opened','acme/nets',1001,3,'{"action": "opened", "issue": {"id": 1005, "number": 3, "title": "Crash 3", "body": "It crashes.\n\n```\nmxnet.base.MXNetError: [21:32:08] src/operator/tensor/./ordering_op-inl.h:535: This operation does not support float16\n```\n", "user": {"id": 1993793778, "login": "reporter", "type": "User", "html_url": "https://github.com/reporter"}, "state": "open", "locked": false, "labels": [], "assignees": [], "comments": 0, "author_association": "NONE", "created_at": "2026-12-31T07:34:57Z", "updated_at": "2026-12-31T07:34:57Z", "url": "https://api.github.com/repos/acme/nets/issues/3", "html_url": "https://github.com/acme/nets/issues/3"}, "repository": {"id": 1001, "name": "nets", "full_name": "acme/nets", "owner": {"id": 96778814, "login": "acme", "type": "User", "html_url": "https://github.com/acme"}, "private": false, "archived": false, "updated_at": "2026-12-31T07:34:53Z"}, "sender": {"id": 1993793778, "login": "reporter", "type": "User", "html_url": "https://github.com/reporter"}}','handled','2026-12-31 07:39:56.430833');
INSERT INTO "deliveries" VALUES(5,'2c72a295-afd9-4c60-a3a2-11a3f2b090dc','issues','opened','acme/nets',1001,4,'{"action": "opened", "issue": {"id": 1006, "number": 4, "title": "Crash 4", "body": "It crashes.\n\n```\nmxnet.base.MXNetError: [21:32:08] src/operator/tensor/./ordering_op-inl.h:535: This operation does not support float16\n```\n", "user": {"id": 1993793778, "login": "reporter", "type": "User", "html_url": "https://github.com/reporter"}, "state": "open", "locked": false, "labels": [], "assignees": [], "comments": 0, "author_association": "NONE", "created_at": "2026-12-31T07:34:58Z", "updated_at": "2026-12-31T07:34:58Z", "url": "https://api.github.com/repos/acme/nets/issues/4", "html_url": "https://github.com/acme/nets/issues/4"}, "repository": {"id": 1001, "name": "nets", "full_name": "acme/nets", "owner": {"id": 96778814, "login": "acme", "type": "User", "html_url": "https://github.com/acme"}, "private": false, "archived": false, "updated_at": "2026-12-31T07:34:53Z"}, "sender": {"id": 1993793778, "login": "reporter", "type": "User", "html_url": "https://github.com/reporter"}}','handled','2026-12-31 07:39:56.477545');
INSERT INTO "deliveries" VALUES(6,'8e37c644-30f7-44cb-aaaf-858bd2227bfe','issues','opened','pytorch/pytorch',1007,1,'{"action": "opened", "issue": {"id": 1008, "number": 1, "title": "Torch 1", "body": "It crashes.\n\n```\nSegmentation fault\n```\n", "user": {"id": 1993793778, "login": "reporter", "type": "User", "html_url": "https://github.com/reporter"}, "state": "open", "locked": false, "labels": [], "assignees": [], "comments": 0, "author_association": "NONE", "created_at": "2026-12-31T07:35:00Z", "updated_at": "2026-12-31T07:35:00Z", "url": "https://api.github.com/repos/pytorch/pytorch/issues/1", "html_url": "https://github.com/pytorch/pytorch/issues/1"}, "repository": {"id": 1007, "name": "pytorch", "full_name": "pytorch/pytorch", "owner": {"id": 1760730934, "login": "pytorch", "type": "User", "html_url": "https://github.com/pytorch"}, "private": false, "archived": false, "updated_at": "2026-12-31T07:34:59Z"}, "sender": {"id": 1993793778, "login": "reporter", "type": "User", "html_url": "https://github.com/reporter"}}','handled','2026-12-31 07:40:29.969955');
INSERT INTO "deliveries" VALUES(7,'2f7123c4-f093-4d0b-b1f0-d2188e79ed19','issues','opened','pytorch/pytorch',1007,2,'{"action": "opened", "issue": {"id": 1009, "number": 2, "title": "Torch 2", "body": "It crashes.\n\n```\nSegmentation fault\n```\n", "user": {"id": 1993793778, "login": "reporter", "type": "User", "html_url": "https://github.com/reporter"}, "state": "open", "locked": false, "labels": [], "assignees": [], "comments": 0, "author_association": "NONE", "created_at": "2026-12-31T07:35:01Z", "updated_at": "2026-12-31T07:35:01Z", "url": "https://api.github.com/repos/pytorch/pytorch/issues/2", "html_url": "https://github.com/pytorch/pytorch/issues/2"}, "repository": {"id": 1007, "name": "pytorch", "full_name": "pytorch/pytorch", "owner": {"id": 1760730934, "login": "pytorch", "type": "User", "html_url": "https://github.com/pytorch"}, "private": false, "archived": false, "updated_at": "2026-12-31T07:34:59Z"}, "sender": {"id": 1993793778, "login": "reporter", "type": "User", "html_url": "https://github.com/reporter"}}','handled','2026-12-31 07:40:30.185719');
INSERT INTO "deliveries" VALUES(8,'8a187aee-8ad0-48c1-9532-55179ed2f412','issues','opened','acme/nets',1001,5,'{"action": "opened", "issue": {"id": 1011, "number": 5, "title": "Crash 5", "body": "It crashes.\n\n```python\nimport numpy as np\nimport mxnet as mx\nempty = mx.nd.array(np.zeros((0, 6, 2)))\nmx.nd.LeakyReLU(empty, slope=0.1)\nmx.nd.waitall()\n```\n\n```\nFloating point exception (core dumped)\n```\n", "user": {"id": 1993793778, "login": "reporter", "type": "User", "html_url": "https://github.com/reporter"}, "state": "open", "locked": false, "labels": [], "assignees": [], "comments": 0, "author_association": "NONE", "created_at": "2026-12-31T07:35:04Z", "updated_at": "2026-12-31T07:35:04Z", "url": "https://api.github.com/repos/acme/nets/issues/5", "html_url": "https://github.com/acme/nets/issues/5"}, "repository": {"id": 1001, "name": "nets", "full_name": "acme/nets", "owner": {"id": 96778814, "login": "acme", "type": "User", "html_url": "https://github.com/acme"}, "private": false, "archived": false, "updated_at": "2026-12-31T07:34:53Z"}, "sender": {"id": 1993793778, "login": "reporter", "type": "User", "html_url": "https://github.com/reporter"}}','handled','2026-12-31 07:40:52.510020');
CREATE TABLE documents (
	issue_id INTEGER NOT NULL, 
	words TEXT NOT NULL, 
	CONSTRAINT pk_documents PRIMARY KEY (issue_id), 
	CONSTRAINT fk_documents_issue_id FOREIGN KEY(issue_id) REFERENCES issues (id)
);
INSERT INTO "documents" VALUES(1,'zebra é 1 ordering op inl h this operation does not support float16 topk mxnet imperative pushfcompute invokeop invoke check call module it crashes python import as mx x nd ones 2 3 dtype y k print asnumpy base mxneterror 21 32 08 src operator tensor 535 s the same here 100 push compute net error fcompute');
INSERT INTO "documents" VALUES(2,'crash 2 pooling cc check failed kernel fits the is wider than padded input it crashes mxnet base mxneterror 10 01 02 src operator nn 145 import as mx print sum nd ones 3 asscalar net error');
INSERT INTO "documents" VALUES(3,'crash 3 ordering op inl h this operation does not support float16 it crashes mxnet base mxneterror 21 32 08 src operator tensor 535 net error');
INSERT INTO "documents" VALUES(4,'crash 4 ordering op inl h this operation does not support float16 it crashes mxnet base mxneterror 21 32 08 src operator tensor 535 net error');
INSERT INTO "documents" VALUES(5,'torch 1 sigsegv crash segmentation fault it crashes import div tensor 2 63 rounding mode trunc');
INSERT INTO "documents" VALUES(6,'torch 2 sigsegv segmentation fault it crashes');
INSERT INTO "documents" VALUES(7,'crash 5 sigfpe floating point exception core dumped it crashes python import numpy as np mxnet mx empty nd array zeros 0 6 2 leakyrelu slope 0·1 waitall leaky relu');
PRAGMA writable_schema=ON;
INSERT INTO sqlite_master(type,name,tbl_name,rootpage,sql)VALUES('table','documents_index','documents_index',0,'CREATE VIRTUAL TABLE documents_index USING fts5(words, content=documents, content_rowid=issue_id, tokenize=ascii, detail=none, columnsize=0)');
CREATE TABLE 'documents_index_config'(k PRIMARY KEY, v) WITHOUT ROWID;
INSERT INTO "documents_index_config" VALUES('version',4);
CREATE TABLE 'documents_index_data'(id INTEGER PRIMARY KEY, block BLOB);
INSERT INTO "documents_index_data" VALUES(1,X'078147');
INSERT INTO "documents_index_data" VALUES(10,X'00000000010D0D000D0101010201010301010401010501010601010701010801010901010A01010B01010C01010D0101');
INSERT INTO "documents_index_data" VALUES(137438953473,X'0000010A03303038010101310101013201020131010101330102013201010335333501010261730103056E756D70790101046261736501010763726173686573010104646F6573010204747970650101056572726F72010107666C6F6174313601010168010106696D706F72740102026E6C010201740101016B0101026D780103036E65740106056572726F720101026E6401020265740102026F740101046F6E65730102017001030765726174696F6E0107026F7201020772646572696E670101057072696E740102057974686F6E0101037372630102067570706F727401010674656E736F720102036869730102036F706B01010178010101790101057A65627261010102C3A90104050404040404060508070A0707080A040905040405060805050507040A050A08080609090606040408');
INSERT INTO "documents_index_data" VALUES(274877906945,X'0000017603303038010000010131010000020230300101013201000002013101000001013301000002013201000001033533350100000102617301000003056E756D70790100000104626173650100000107637261736865730100000104646F657301000002047479706501000001056572726F720100000107666C6F617431360100000101680100000203657265010106696D706F727401000002026E6C01000002017401000001016B01000001026D7801000003036E657401000006056572726F7201000001026E640100000202657401000002026F7401000001046F6E6573010000020170010000030765726174696F6E01000007026F72010000020772646572696E6701000001057072696E7401000002057974686F6E010000010173010203616D65010202726301000002067570706F7274010000010674656E736F7201000002026865010302697301000002036F706B01000001017801000001017901000001057A656272610100000102C3A9010000040706050606060608070A090C09090A0C06060B07060607080A07070709060C070C0A0A0406070B0B05070806060A');
INSERT INTO "documents_index_data" VALUES(412316860417,X'000000BA033030310202013202010231300202023435020101320201046261736502010263630202046865636B0202047261736802060265730201056572726F720201066661696C6564020203697473020105696E70757402020173020201740201066B65726E656C0201056D786E65740206056572726F720201036E65740202016E0201086F70657261746F720201067061646465640202066F6F6C696E670201037372630201047468616E02030165020105776964657202040504050504070507070508090608040409080806040B0909060704');
INSERT INTO "documents_index_data" VALUES(549755813889,X'000000AE03303038030102323103010133030201320301033533350301046261736503010563726173680306026573030104646F65730301056572726F72030107666C6F6174313603010168030103696E6C030201740301056D786E65740306056572726F720301036E65740302026F740301026F7003030765726174696F6E0307026F7203020772646572696E670301037372630302067570706F727403010674656E736F720302036869730304050504040607080507080A04060408080605050A050A060909');
INSERT INTO "documents_index_data" VALUES(687194767361,X'000000AF0330303804010232310401023332040101340401033533350401046261736504010563726173680406026573040104646F65730401056572726F72040107666C6F6174313604010168040103696E6C040201740401056D786E65740406056572726F720401036E65740402026F740401026F7004030765726174696F6E0407026F7204020772646572696E670401037372630402067570706F727404010674656E736F720402036869730404050505040607080507080A04060408080605050A050A060909');
INSERT INTO "documents_index_data" VALUES(824633720833,X'0000013303303031020000020132020000010231300200000202343502000001013202000001013302010161020201730203067363616C6172020104626173650200000102636302000002046865636B0200000204726173680200000602657302000001056572726F7202000001066661696C656402000002046972737402030274730200000106696D706F72740202046E70757402000002017302000002017402000001066B65726E656C02000001026D780203036E657402000006056572726F7202000001026E64020202657402000002016E02000001046F6E657302020770657261746F72020000010670616464656402000002066F6F6C696E67020000020472696E740201037372630200000202756D0201047468616E0200000301650200000202727902010577696465720200000407060707060404040909070909070A0B0707090906060B05080A050706070C0B0B070805090605');
INSERT INTO "documents_index_data" VALUES(962072674305,X'00000148033030310200000201320200000102313002000002023435020000010132020000010133020000010161020002017302000003067363616C61720200000104626173650200000102636302000002046865636B0200000204726173680200000602657302000001056572726F7202000001066661696C65640200000204697273740200030274730200000106696D706F727402000002046E70757402000002017302000002017402000001066B65726E656C02000001026D7802000003036E657402000006056572726F7202000001026E640200000202657402000002016E02000001046F6E6573020000020770657261746F72020000010670616464656402000002066F6F6C696E67020000020472696E7402000001037372630200000202756D02000001047468616E020000030165020000020272790200010577696465720200000407060707060605060B09070909070A0B08070B0906060B07080A070706090C0B0B090807090606');
INSERT INTO "documents_index_data" VALUES(1099511627777,X'000001CF033030380100000101310100000202303001000001013201000002013101000001013301000002013201000001033533350100000102617301000003056E756D7079010000010462617365010000010463616C6C0102046865636B0102066F6D707574650102067261736865730100000104646F657301000002047479706501000001056572726F72010000010866636F6D707574650102066C6F617431360100000101680100000203657265010000010A696D70657261746976650104036F727401000002026E6C0100000304766F6B650107026F700102017401000001016B01000001066D6F64756C650102017801000003036E657401000006056572726F7201000001026E640100000202657401000002026F7401000001046F6E6573010000020170010000030765726174696F6E01000007026F72010000020772646572696E6701000001057072696E74010000020375736801050866636F6D707574650102057974686F6E0100000101730100000203616D650100000202726301000002067570706F7274010000010674656E736F72010000020268650100000302697301000002036F706B01000001017801000001017901000001057A656272610100000102C3A9010000040706070606060608070A090707090B09090A0B0B06080D0807070506060906080A07070709060C070C0A060B0A0608070B0B07070806060A');
INSERT INTO "documents_index_data" VALUES(1236950581249,X'0000003F023031050107637261736865730501056661756C74050102697405010C7365676D656E746174696F6E050206696773656776050105746F7263680504040A08050F09');
INSERT INTO "documents_index_data" VALUES(1374389534721,X'0000003F023032060107637261736865730601056661756C74060102697406010C7365676D656E746174696F6E060206696773656776060105746F7263680604040A08050F09');
INSERT INTO "documents_index_data" VALUES(1511828488193,X'0000008502303105000001013205010236330501076372617368657305000001036469760501056661756C740500000106696D706F72740502017405000001046D6F6465050108726F756E64696E6705010C7365676D656E746174696F6E0500000206696773656776050000010674656E736F720502046F726368050000020472756E6305040604050C060A0906070B110B0909');
INSERT INTO "documents_index_data" VALUES(1649267441665,X'0000009802303105000001013205000001023633050000010563726173680506026573050000010364697605000001056661756C740500000106696D706F727405000002017405000001046D6F64650500000108726F756E64696E67050000010C7365676D656E746174696F6E0500000206696773656776050000010674656E736F7205000002046F726368050000020472756E63050000040606070807080A0B06090D110B0B09');
INSERT INTO "documents_index_data" VALUES(1786706395137,X'000000D0023030070203C2B731070101320701013507010136070105617272617907020173070104636F726507020472617368070602657307010664756D706564070105656D7074790702087863657074696F6E070108666C6F6174696E67070106696D706F7274070201740701056C65616B7907060472656C750701026D780703036E65740701026E6407020170070204756D7079070105706F696E740702057974686F6E07010472656C750701067369676670650702046C6F706507010777616974616C6C0701057A65726F7307040406040404080407070509080B0B09040807050605040708080709070A');
CREATE TABLE 'documents_index_idx'(segid, term, pgno, PRIMARY KEY(segid, term)) WITHOUT ROWID;
INSERT INTO "documents_index_idx" VALUES(1,X'',2);
INSERT INTO "documents_index_idx" VALUES(2,X'',2);
INSERT INTO "documents_index_idx" VALUES(3,X'',2);
INSERT INTO "documents_index_idx" VALUES(4,X'',2);
INSERT INTO "documents_index_idx" VALUES(5,X'',2);
INSERT INTO "documents_index_idx" VALUES(6,X'',2);
INSERT INTO "documents_index_idx" VALUES(7,X'',2);
INSERT INTO "documents_index_idx" VALUES(8,X'',2);
INSERT INTO "documents_index_idx" VALUES(9,X'',2);
INSERT INTO "documents_index_idx" VALUES(10,X'',2);
INSERT INTO "documents_index_idx" VALUES(11,X'',2);
INSERT INTO "documents_index_idx" VALUES(12,X'',2);
INSERT INTO "documents_index_idx" VALUES(13,X'',2);
CREATE TABLE events (
	id INTEGER NOT NULL, 
	issue_id INTEGER NOT NULL, 
	status VARCHAR(32), 
	text TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_events PRIMARY KEY (id), 
	CONSTRAINT fk_events_issue_id FOREIGN KEY(issue_id) REFERENCES issues (id)
);
INSERT INTO "events" VALUES(1,2,'no_script','A failure is reported, but there is no script. Ask the reporter for a complete script that shows it.','2026-12-31 07:39:56.396983');
INSERT INTO "events" VALUES(2,3,'no_script','A failure is reported, but there is no script. Ask the reporter for a complete script that shows it.','2026-12-31 07:39:56.457510');
INSERT INTO "events" VALUES(3,4,'no_script','A failure is reported, but there is no script. Ask the reporter for a complete script that shows it.','2026-12-31 07:39:56.509243');
INSERT INTO "events" VALUES(4,2,'not_reproduced','Not reproduced on 1.5.1-cpu and 1.6.0-cpu.','2026-12-31 07:40:11.721521');
INSERT INTO "events" VALUES(5,1,'fixed','Fixed between 1.5.1 and 1.6.0. It passes on 1.6.0-cpu.','2026-12-31 07:40:28.975319');
INSERT INTO "events" VALUES(6,2,'not_a_crash','It reads as a question, a request or a discussion, so nothing is run. Kind corrected by the API token''s holder: The kernel is too wide','2026-12-31 07:40:29.898935');
INSERT INTO "events" VALUES(7,5,'no_script','A failure is reported, but there is no script. Ask the reporter for a complete script that shows it.','2026-12-31 07:40:30.093492');
INSERT INTO "events" VALUES(8,6,'no_script','A failure is reported, but there is no script. Ask the reporter for a complete script that shows it.','2026-12-31 07:40:30.237839');
INSERT INTO "events" VALUES(9,5,'blocked','It never ran to its end, and never failed as reported. torch-2.14.1-cpu: It failed in another way: SIGFPE Ask the reporter for the exact script and version that they ran.','2026-12-31 07:40:35.939505');
CREATE TABLE files (
	digest TEXT NOT NULL, 
	data BLOB NOT NULL, 
	CONSTRAINT pk_files PRIMARY KEY (digest)
);
INSERT INTO "files" VALUES('ecdee2eabad4a4855d22d65980639dd0084f329264dcec204141da0efa928f15',X'4F6E6C7920697473206279746573206D617474657220686572653A2000FF');
CREATE TABLE health_checks (
	id INTEGER NOT NULL, 
	checked_at DATETIME NOT NULL, 
	CONSTRAINT pk_health_checks PRIMARY KEY (id)
);
CREATE TABLE "issues" (
	id INTEGER NOT NULL, 
	repository_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	digest TEXT, 
	title TEXT NOT NULL, 
	is_script BOOLEAN NOT NULL, 
	author TEXT, 
	state TEXT NOT NULL, 
	labels TEXT NOT NULL, 
	sources TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	updated_at DATETIME, 
	moved_to TEXT, 
	from_github BOOLEAN NOT NULL, 
	is_read BOOLEAN NOT NULL, 
	wants_runs BOOLEAN NOT NULL, 
	build_ids TEXT NOT NULL, 
	priority INTEGER NOT NULL, 
	revision_id INTEGER, 
	edit_id INTEGER, 
	overruling TEXT, 
	rules_version TEXT NOT NULL, 
	version TEXT, 
	status VARCHAR(32) NOT NULL, 
	summary TEXT NOT NULL, 
	regression BOOLEAN NOT NULL, 
	only_backend VARCHAR(32), 
	flaky BOOLEAN NOT NULL, 
	is_waiting BOOLEAN NOT NULL, 
	runs_on VARCHAR(32), 
	last_conclusion TEXT, 
	last_state TEXT, 
	changed_at DATETIME NOT NULL, 
	signature TEXT, 
	operator TEXT, 
	cluster_id INTEGER, 
	is_clustered BOOLEAN NOT NULL, 
	is_public BOOLEAN DEFAULT 0 NOT NULL, 
	is_sample BOOLEAN DEFAULT 0 NOT NULL, 
	is_dated BOOLEAN DEFAULT 0 NOT NULL, 
	may_get_comment BOOLEAN DEFAULT 0 NOT NULL, 
	comments_are_due BOOLEAN DEFAULT 0 NOT NULL, 
	must_erase BOOLEAN DEFAULT 0 NOT NULL, 
	is_stale BOOLEAN DEFAULT 0 NOT NULL, 
	comment_count INTEGER, 
	listed_at DATETIME, 
	asked_builds TEXT DEFAULT '[]' NOT NULL, 
	operator_name TEXT, 
	library TEXT DEFAULT 'mxnet' NOT NULL, 
	kind VARCHAR(32) DEFAULT 'crash' NOT NULL, 
	kind_correction TEXT, 
	body TEXT, 
	report TEXT NOT NULL, 
	failure TEXT, 
	evidence TEXT NOT NULL, agent_approved_by TEXT, decision VARCHAR(32), return_cause VARCHAR(32), signal TEXT, 
	CONSTRAINT pk_issues PRIMARY KEY (id), 
	CONSTRAINT uq_issues_repository_id_number UNIQUE (repository_id, number), 
	CONSTRAINT fk_issues_repository_id FOREIGN KEY(repository_id) REFERENCES repositories (id)
);
INSERT INTO "issues" VALUES(1,1,1,NULL,'Zebra é',0,'ann','open','[]','[]','2026-12-31 07:34:54.000000','2026-12-31 07:34:55.000000',NULL,1,1,1,'["1.5.1-cpu","1.6.0-cpu"]',20,1,NULL,NULL,'97f0f2173df5',NULL,'fixed','Fixed between 1.5.1 and 1.6.0. It passes on 1.6.0-cpu.',0,NULL,0,0,'any','Fixed between 1.5.1 and 1.6.0. It passes on 1.6.0-cpu.','open','2026-12-31 07:40:28.974213','ordering_op-inl.h · This operation does not support float16 · topk','topk',1,1,1,0,1,0,0,0,0,1,NULL,'[]','topk','mxnet','crash',NULL,'It crashes.

```python
import mxnet as mx
x = mx.nd.ones((2, 3), dtype=''float16'')
y = mx.nd.topk(x, k=2)
print(y.asnumpy())
```

```
mxnet.base.MXNetError: [21:32:08] src/operator/tensor/./ordering_op-inl.h:535: This operation does not support float16
```
','{"candidates":[{"script":{"code":"import mxnet as mx\nx = mx.nd.ones((2, 3), dtype=''float16'')\ny = mx.nd.topk(x, k=2)\nprint(y.asnumpy())\n","env":{},"args":[],"files":{},"packages":[]},"origin":{"kind":"code_block","posts":[0]},"repairs":[],"requirements":[],"doubt":null,"part":0,"is_said_to_fail":false,"outputs":[],"adaptations":[],"avoided":[],"gpu_script":null}],"failure":{"kind":"check","message":"This operation does not support float16","signal":null,"exception":null,"file":"ordering_op-inl.h","line":535,"calls":[],"frames":[],"library":"mxnet"},"wanted_error":null,"version":null,"aborts":false,"all_failures":[],"kind":"crash","clues":[{"kind":"crash","source":"failure","words":"This operation does not support float16","weight":100.0},{"kind":"crash","source":"prose","words":"crashes","weight":2.5}],"has_prose":true,"may_be_wrong_result":false,"is_surely_wrong_result":false,"environment":{"versions":{},"blamed":null,"threads":null},"requirements":[],"blocks":[{"post":0,"position":1,"first_line":"x = mx.nd.ones((2, 3), dtype=''float16'')","doubt":null,"detail":"","part":0},{"post":0,"position":2,"first_line":"mxnet.base.MXNetError: [21:32:08] src/operator/tensor/./ordering_op-inl.h:535: T","doubt":"failure","detail":"","part":null}],"has_unrun_scripts":false,"other_cases":[],"needed_change":null,"unusable":null,"draft":null,"fault":null,"library":"mxnet"}','{"kind":"check","message":"This operation does not support float16","signal":null,"exception":null,"file":"ordering_op-inl.h","line":551,"calls":[{"file":"/opt/site-packages/mxnet/base.py","line":253,"function":"check_call","code":"raise MXNetError(py_str(_LIB.MXGetLastError()))"},{"file":"/opt/site-packages/mxnet/_ctypes/ndarray.py","line":92,"function":"_imperative_invoke","code":"ctypes.byref(out_stypes)))"},{"file":"<string>","line":80,"function":"topk","code":""},{"file":"script.py","line":3,"function":"<module>","code":"y = mx.nd.topk(x, k=2)"}],"frames":["mxnet::imperative::PushFCompute","mxnet::imperative::PushFCompute","mxnet::Imperative::InvokeOp","mxnet::Imperative::Invoke"],"library":"mxnet"}','{"keys":["script 780926afcb6abe6f4b20c7841d99f4e923c4d644194074098db611aac01cc534","check ordering_op this operation does not support float16"],"operator":"topk","reproduces_on":["1.5.1-cpu"],"passes_on":["1.6.0-cpu"],"is_vague":false}',NULL,NULL,NULL,NULL);
INSERT INTO "issues" VALUES(2,1,2,NULL,'Crash 2',0,'reporter','open','[]','[]','2026-12-31 07:34:56.000000','2026-12-31 07:34:56.000000',NULL,1,1,1,'[]',12,3,3,NULL,'97f0f2173df5',NULL,'not_a_crash','It reads as a question, a request or a discussion, so nothing is run. Kind corrected by the API token''s holder: The kernel is too wide',0,NULL,0,0,'any','It reads as a question, a request or a discussion, so nothing is run. Kind corrected by the API token''s holder: The kernel is too wide','open','2026-12-31 07:40:29.897867','pooling.cc · Check failed: kernel_fits: the kernel is wider than the padded input',NULL,1,1,1,0,1,0,0,0,0,0,NULL,'[]',NULL,'mxnet','none','{"kind":"none","note":"The kernel is too wide","author":"the API token''s holder"}','It crashes.

```
mxnet.base.MXNetError: [10:01:02] src/operator/nn/pooling.cc:145: Check failed: kernel_fits: the kernel is wider than the padded input
```
','{"candidates":[{"script":{"code":"import mxnet as mx\nprint(''the sum is'', mx.nd.ones(3).sum().asscalar())\n","env":{"OMP_NUM_THREADS":"1"},"args":["-v"],"files":{},"packages":[]},"origin":{"kind":"edit","posts":[]},"repairs":[],"requirements":[],"doubt":null,"part":0,"is_said_to_fail":false,"outputs":[],"adaptations":[],"avoided":[],"gpu_script":null}],"failure":{"kind":"check","message":"Check failed: kernel_fits: the kernel is wider than the padded input","signal":null,"exception":null,"file":"pooling.cc","line":145,"calls":[],"frames":[],"library":"mxnet"},"wanted_error":null,"version":null,"aborts":false,"all_failures":[],"kind":"none","clues":[{"kind":"crash","source":"failure","words":"Check failed: kernel_fits: the kernel is wider than the padded input","weight":100.0},{"kind":"crash","source":"title","words":"Crash","weight":5.0},{"kind":"crash","source":"prose","words":"crashes","weight":2.5}],"has_prose":true,"may_be_wrong_result":false,"is_surely_wrong_result":false,"environment":{"versions":{},"blamed":null,"threads":null},"requirements":[],"blocks":[],"has_unrun_scripts":false,"other_cases":[],"needed_change":null,"unusable":null,"draft":null,"fault":null,"library":"mxnet"}','{"kind":"check","message":"Check failed: kernel_fits: the kernel is wider than the padded input","signal":null,"exception":null,"file":"pooling.cc","line":145,"calls":[],"frames":[],"library":"mxnet"}','{"keys":[],"operator":null,"reproduces_on":[],"passes_on":[],"is_vague":false}',NULL,NULL,NULL,NULL);
INSERT INTO "issues" VALUES(3,1,3,NULL,'Crash 3',0,'reporter','open','[]','[]','2026-12-31 07:34:57.000000','2026-12-31 07:34:57.000000',NULL,1,1,1,'[]',20,NULL,NULL,NULL,'97f0f2173df5',NULL,'no_script','A failure is reported, but there is no script. Ask the reporter for a complete script that shows it.',0,NULL,0,0,NULL,'A failure is reported, but there is no script. Ask the reporter for a complete script that shows it.','open','2026-12-31 07:39:56.456637','ordering_op-inl.h · This operation does not support float16',NULL,1,1,1,0,1,0,0,0,0,0,NULL,'[]',NULL,'mxnet','crash',NULL,'It crashes.

```
mxnet.base.MXNetError: [21:32:08] src/operator/tensor/./ordering_op-inl.h:535: This operation does not support float16
```
','{"candidates":[],"failure":{"kind":"check","message":"This operation does not support float16","signal":null,"exception":null,"file":"ordering_op-inl.h","line":535,"calls":[],"frames":[],"library":"mxnet"},"wanted_error":null,"version":null,"aborts":false,"all_failures":[],"kind":"crash","clues":[{"kind":"crash","source":"failure","words":"This operation does not support float16","weight":100.0},{"kind":"crash","source":"title","words":"Crash","weight":5.0},{"kind":"crash","source":"prose","words":"crashes","weight":2.5}],"has_prose":true,"may_be_wrong_result":false,"is_surely_wrong_result":false,"environment":{"versions":{},"blamed":null,"threads":null},"requirements":[],"blocks":[{"post":0,"position":1,"first_line":"mxnet.base.MXNetError: [21:32:08] src/operator/tensor/./ordering_op-inl.h:535: T","doubt":"failure","detail":"","part":null}],"has_unrun_scripts":false,"other_cases":[],"needed_change":null,"unusable":null,"draft":null,"fault":null,"library":"mxnet"}','{"kind":"check","message":"This operation does not support float16","signal":null,"exception":null,"file":"ordering_op-inl.h","line":535,"calls":[],"frames":[],"library":"mxnet"}','{"keys":["check ordering_op this operation does not support float16"],"operator":null,"reproduces_on":[],"passes_on":[],"is_vague":true}',NULL,NULL,NULL,NULL);
INSERT INTO "issues" VALUES(4,1,4,NULL,'Crash 4',0,'reporter','open','[]','[]','2026-12-31 07:34:58.000000','2026-12-31 07:34:58.000000',NULL,1,1,1,'[]',20,NULL,NULL,NULL,'97f0f2173df5',NULL,'no_script','A failure is reported, but there is no script. Ask the reporter for a complete script that shows it.',0,NULL,0,0,NULL,'A failure is reported, but there is no script. Ask the reporter for a complete script that shows it.','open','2026-12-31 07:39:56.508465','ordering_op-inl.h · This operation does not support float16',NULL,3,1,1,0,1,0,0,0,0,0,NULL,'[]',NULL,'mxnet','crash',NULL,'It crashes.

```
mxnet.base.MXNetError: [21:32:08] src/operator/tensor/./ordering_op-inl.h:535: This operation does not support float16
```
','{"candidates":[],"failure":{"kind":"check","message":"This operation does not support float16","signal":null,"exception":null,"file":"ordering_op-inl.h","line":535,"calls":[],"frames":[],"library":"mxnet"},"wanted_error":null,"version":null,"aborts":false,"all_failures":[],"kind":"crash","clues":[{"kind":"crash","source":"failure","words":"This operation does not support float16","weight":100.0},{"kind":"crash","source":"title","words":"Crash","weight":5.0},{"kind":"crash","source":"prose","words":"crashes","weight":2.5}],"has_prose":true,"may_be_wrong_result":false,"is_surely_wrong_result":false,"environment":{"versions":{},"blamed":null,"threads":null},"requirements":[],"blocks":[{"post":0,"position":1,"first_line":"mxnet.base.MXNetError: [21:32:08] src/operator/tensor/./ordering_op-inl.h:535: T","doubt":"failure","detail":"","part":null}],"has_unrun_scripts":false,"other_cases":[],"needed_change":null,"unusable":null,"draft":null,"fault":null,"library":"mxnet"}','{"kind":"check","message":"This operation does not support float16","signal":null,"exception":null,"file":"ordering_op-inl.h","line":535,"calls":[],"frames":[],"library":"mxnet"}','{"keys":["check ordering_op this operation does not support float16"],"operator":null,"reproduces_on":[],"passes_on":[],"is_vague":true}',NULL,NULL,NULL,NULL);
INSERT INTO "issues" VALUES(5,2,1,NULL,'Torch 1',0,'reporter','open','["crash"]','[]','2026-12-31 07:35:00.000000','2026-12-31 07:35:03.000000',NULL,1,1,1,'["torch-2.14.1-cpu"]',12,4,4,NULL,'97f0f2173df5',NULL,'blocked','It never ran to its end, and never failed as reported. torch-2.14.1-cpu: It failed in another way: SIGFPE Ask the reporter for the exact script and version that they ran.',0,NULL,0,0,'any','It never ran to its end, and never failed as reported. torch-2.14.1-cpu: It failed in another way: SIGFPE Ask the reporter for the exact script and version that they ran.','open','2026-12-31 07:40:35.938599','SIGSEGV',NULL,4,1,1,0,1,0,0,0,0,1,NULL,'[]',NULL,'pytorch','crash',NULL,'It crashes.

```
Segmentation fault
```
','{"candidates":[{"script":{"code":"import torch\ntorch.div(torch.tensor([-2**63]), torch.tensor([-1]), rounding_mode=''trunc'')\n","env":{},"args":[],"files":{"data.bin":"ecdee2eabad4a4855d22d65980639dd0084f329264dcec204141da0efa928f15"},"packages":[]},"origin":{"kind":"edit","posts":[]},"repairs":[],"requirements":[],"doubt":null,"part":0,"is_said_to_fail":false,"outputs":[],"adaptations":[],"avoided":[],"gpu_script":null}],"failure":{"kind":"signal","message":"Segmentation fault","signal":"SIGSEGV","exception":null,"file":null,"line":null,"calls":[],"frames":[],"library":"pytorch"},"wanted_error":null,"version":null,"aborts":false,"all_failures":[],"kind":"crash","clues":[{"kind":"crash","source":"failure","words":"SIGSEGV: Segmentation fault","weight":100.0},{"kind":"crash","source":"label","words":"crash","weight":3.0},{"kind":"crash","source":"prose","words":"crashes","weight":2.5}],"has_prose":true,"may_be_wrong_result":false,"is_surely_wrong_result":false,"environment":{"versions":{},"blamed":null,"threads":null},"requirements":[],"blocks":[],"has_unrun_scripts":false,"other_cases":[],"needed_change":null,"unusable":null,"draft":null,"fault":null,"library":"pytorch"}','{"kind":"signal","message":"Segmentation fault","signal":"SIGSEGV","exception":null,"file":null,"line":null,"calls":[],"frames":[],"library":"pytorch"}','{"keys":[],"operator":null,"reproduces_on":[],"passes_on":[],"is_vague":false}',NULL,'confirmed',NULL,'SIGFPE');
INSERT INTO "issues" VALUES(6,2,2,NULL,'Torch 2',0,'reporter','open','[]','[]','2026-12-31 07:35:01.000000','2026-12-31 07:35:01.000000',NULL,1,1,1,'[]',20,NULL,NULL,NULL,'97f0f2173df5',NULL,'no_script','A failure is reported, but there is no script. Ask the reporter for a complete script that shows it.',0,NULL,0,0,NULL,'A failure is reported, but there is no script. Ask the reporter for a complete script that shows it.','open','2026-12-31 07:40:30.236464','SIGSEGV',NULL,4,1,1,0,1,0,0,0,0,0,NULL,'[]',NULL,'pytorch','crash',NULL,'It crashes.

```
Segmentation fault
```
','{"candidates":[],"failure":{"kind":"signal","message":"Segmentation fault","signal":"SIGSEGV","exception":null,"file":null,"line":null,"calls":[],"frames":[],"library":"pytorch"},"wanted_error":null,"version":null,"aborts":false,"all_failures":[],"kind":"crash","clues":[{"kind":"crash","source":"failure","words":"SIGSEGV: Segmentation fault","weight":100.0},{"kind":"crash","source":"prose","words":"crashes","weight":2.5}],"has_prose":true,"may_be_wrong_result":false,"is_surely_wrong_result":false,"environment":{"versions":{},"blamed":null,"threads":null},"requirements":[],"blocks":[{"post":0,"position":1,"first_line":"Segmentation fault","doubt":"failure","detail":"","part":null}],"has_unrun_scripts":false,"other_cases":[],"needed_change":null,"unusable":null,"draft":null,"fault":null,"library":"pytorch"}','{"kind":"signal","message":"Segmentation fault","signal":"SIGSEGV","exception":null,"file":null,"line":null,"calls":[],"frames":[],"library":"pytorch"}','{"keys":[],"operator":null,"reproduces_on":[],"passes_on":[],"is_vague":false}',NULL,'duplicate',NULL,'SIGSEGV');
INSERT INTO "issues" VALUES(7,1,5,NULL,'Crash 5',0,'reporter','open','[]','[]','2026-12-31 07:35:04.000000','2026-12-31 07:35:04.000000',NULL,1,1,1,'["1.5.1-cpu","1.6.0-cpu"]',20,5,NULL,NULL,'97f0f2173df5',NULL,'pending','It is being run (2 to go).',0,NULL,0,0,'any',NULL,'open','2026-12-31 07:40:52.775157','SIGFPE',NULL,NULL,1,1,0,1,0,0,0,0,0,NULL,'[]',NULL,'mxnet','crash',NULL,'It crashes.

```python
import numpy as np
import mxnet as mx
empty = mx.nd.array(np.zeros((0, 6, 2)))
mx.nd.LeakyReLU(empty, slope=0.1)
mx.nd.waitall()
```

```
Floating point exception (core dumped)
```
','{"candidates":[{"script":{"code":"import numpy as np\nimport mxnet as mx\nempty = mx.nd.array(np.zeros((0, 6, 2)))\nmx.nd.LeakyReLU(empty, slope=0.1)\nmx.nd.waitall()\n","env":{},"args":[],"files":{},"packages":[]},"origin":{"kind":"code_block","posts":[0]},"repairs":[],"requirements":[],"doubt":null,"part":0,"is_said_to_fail":false,"outputs":[],"adaptations":[],"avoided":[],"gpu_script":null}],"failure":{"kind":"signal","message":"Floating point exception (core dumped)","signal":"SIGFPE","exception":null,"file":null,"line":null,"calls":[],"frames":[],"library":"mxnet"},"wanted_error":null,"version":null,"aborts":false,"all_failures":[],"kind":"crash","clues":[{"kind":"crash","source":"failure","words":"SIGFPE: Floating point exception (core dumped)","weight":100.0},{"kind":"crash","source":"title","words":"Crash","weight":5.0},{"kind":"crash","source":"prose","words":"crashes","weight":2.5}],"has_prose":true,"may_be_wrong_result":false,"is_surely_wrong_result":false,"environment":{"versions":{},"blamed":null,"threads":null},"requirements":[],"blocks":[{"post":0,"position":1,"first_line":"empty = mx.nd.array(np.zeros((0, 6, 2)))","doubt":null,"detail":"","part":0},{"post":0,"position":2,"first_line":"Floating point exception (core dumped)","doubt":"failure","detail":"","part":null}],"has_unrun_scripts":false,"other_cases":[],"needed_change":null,"unusable":null,"draft":null,"fault":null,"library":"mxnet"}','{"kind":"signal","message":"Floating point exception (core dumped)","signal":"SIGFPE","exception":null,"file":null,"line":null,"calls":[],"frames":[],"library":"mxnet"}','{"keys":[],"operator":null,"reproduces_on":[],"passes_on":[],"is_vague":false}',NULL,NULL,NULL,'SIGFPE');
CREATE TABLE jobs (
	kind VARCHAR(32) NOT NULL, 
	subject INTEGER NOT NULL, 
	repository_id INTEGER, 
	due_at DATETIME, 
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	queue TEXT NOT NULL, 
	priority INTEGER NOT NULL, 
	state VARCHAR(32) NOT NULL, 
	attempts INTEGER NOT NULL, 
	lease TEXT, 
	lease_ends_at DATETIME, 
	worker TEXT, 
	note TEXT, 
	created_at DATETIME NOT NULL, 
	started_at DATETIME, 
	ended_at DATETIME, 
	CONSTRAINT fk_jobs_repository_id FOREIGN KEY(repository_id) REFERENCES repositories (id)
);
CREATE TABLE labels (
	name TEXT NOT NULL, 
	issue_id INTEGER NOT NULL, 
	CONSTRAINT pk_labels PRIMARY KEY (name, issue_id), 
	CONSTRAINT fk_labels_issue_id FOREIGN KEY(issue_id) REFERENCES issues (id)
)
 WITHOUT ROWID

;
INSERT INTO "labels" VALUES('crash',5);
CREATE TABLE "minimizations" (
	run_id INTEGER NOT NULL, 
	issue_id INTEGER NOT NULL, 
	failure TEXT, 
	control_id TEXT, 
	summary TEXT, 
	CONSTRAINT pk_minimizations PRIMARY KEY (run_id), 
	CONSTRAINT fk_minimizations_issue_id FOREIGN KEY(issue_id) REFERENCES issues (id), 
	CONSTRAINT fk_minimizations_run_id FOREIGN KEY(run_id) REFERENCES runs (id) ON DELETE CASCADE
);
CREATE TABLE observations (
	run_id INTEGER NOT NULL, 
	rules_version TEXT NOT NULL, 
	found TEXT, 
	CONSTRAINT pk_observations PRIMARY KEY (run_id), 
	CONSTRAINT fk_observations_run_id FOREIGN KEY(run_id) REFERENCES runs (id) ON DELETE CASCADE
);
INSERT INTO "observations" VALUES(1,'97f0f2173df5','{"outcome":{"output":"","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[4],"[[0. 1.]\n [0. 1.]]\n"]],"packages":[],"crashed":false,"missed_errors":false,"memory_mb":4096,"seconds":2.324,"silent_seconds":0.328,"starved_seconds":0.9,"idle_seconds":0.0,"harness":2,"sandbox":"bubblewrap","library":"mxnet"},"failures":[],"hidden":[],"staged":[],"shortage":null,"wants_arguments":false,"native_frames":[]}');
INSERT INTO "observations" VALUES(2,'97f0f2173df5','{"outcome":{"output":"","exit_code":1,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":false,"was_idle":false,"raised":[],"printed":[],"packages":[],"crashed":false,"missed_errors":false,"memory_mb":4096,"seconds":0.83,"silent_seconds":0.122,"starved_seconds":0.3,"idle_seconds":0.0,"harness":2,"sandbox":"bubblewrap","library":"mxnet"},"failures":[{"kind":"check","message":"This operation does not support float16","signal":null,"exception":null,"file":"ordering_op-inl.h","line":551,"calls":[{"file":"/opt/site-packages/mxnet/base.py","line":253,"function":"check_call","code":"raise MXNetError(py_str(_LIB.MXGetLastError()))"},{"file":"/opt/site-packages/mxnet/ndarray/ndarray.py","line":1996,"function":"asnumpy","code":"ctypes.c_size_t(data.size)))"},{"file":"script.py","line":4,"function":"<module>","code":"print(y.asnumpy())"}],"frames":["mxnet::imperative::PushFCompute"],"library":"mxnet"}],"hidden":[],"staged":[],"shortage":null,"wants_arguments":false,"native_frames":[]}');
INSERT INTO "observations" VALUES(5,'97f0f2173df5','{"outcome":{"output":"","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[2],"the sum is 3.0\n"]],"packages":[],"crashed":false,"missed_errors":false,"memory_mb":4096,"seconds":2.866,"silent_seconds":0.382,"starved_seconds":1.2,"idle_seconds":0.0,"harness":2,"sandbox":"bubblewrap","library":"mxnet"},"failures":[],"hidden":[],"staged":[],"shortage":null,"wants_arguments":false,"native_frames":[]}');
INSERT INTO "observations" VALUES(6,'97f0f2173df5','{"outcome":{"output":"","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[2],"the sum is 3.0\n"]],"packages":[],"crashed":false,"missed_errors":false,"memory_mb":4096,"seconds":1.248,"silent_seconds":0.248,"starved_seconds":0.4,"idle_seconds":0.0,"harness":2,"sandbox":"bubblewrap","library":"mxnet"},"failures":[],"hidden":[],"staged":[],"shortage":null,"wants_arguments":false,"native_frames":[]}');
INSERT INTO "observations" VALUES(7,'97f0f2173df5','{"outcome":{"output":"","exit_code":1,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":false,"was_idle":false,"raised":[],"printed":[],"packages":[],"crashed":false,"missed_errors":false,"memory_mb":4096,"seconds":0.83,"silent_seconds":0.122,"starved_seconds":0.3,"idle_seconds":0.0,"harness":2,"sandbox":"bubblewrap","library":"mxnet"},"failures":[{"kind":"check","message":"This operation does not support float16","signal":null,"exception":null,"file":"ordering_op-inl.h","line":551,"calls":[{"file":"/opt/site-packages/mxnet/base.py","line":253,"function":"check_call","code":"raise MXNetError(py_str(_LIB.MXGetLastError()))"},{"file":"/opt/site-packages/mxnet/ndarray/ndarray.py","line":1996,"function":"asnumpy","code":"ctypes.c_size_t(data.size)))"},{"file":"script.py","line":4,"function":"<module>","code":"print(y.asnumpy())"}],"frames":["mxnet::imperative::PushFCompute"],"library":"mxnet"}],"hidden":[],"staged":[],"shortage":null,"wants_arguments":false,"native_frames":[]}');
INSERT INTO "observations" VALUES(8,'97f0f2173df5','{"outcome":{"output":"","exit_code":1,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":false,"was_idle":false,"raised":[],"printed":[],"packages":[],"crashed":false,"missed_errors":false,"memory_mb":4096,"seconds":0.83,"silent_seconds":0.122,"starved_seconds":0.3,"idle_seconds":0.0,"harness":2,"sandbox":"bubblewrap","library":"mxnet"},"failures":[{"kind":"check","message":"This operation does not support float16","signal":null,"exception":null,"file":"ordering_op-inl.h","line":551,"calls":[{"file":"/opt/site-packages/mxnet/base.py","line":253,"function":"check_call","code":"raise MXNetError(py_str(_LIB.MXGetLastError()))"},{"file":"/opt/site-packages/mxnet/ndarray/ndarray.py","line":1996,"function":"asnumpy","code":"ctypes.c_size_t(data.size)))"},{"file":"script.py","line":4,"function":"<module>","code":"print(y.asnumpy())"}],"frames":["mxnet::imperative::PushFCompute"],"library":"mxnet"}],"hidden":[],"staged":[],"shortage":null,"wants_arguments":false,"native_frames":[]}');
INSERT INTO "observations" VALUES(9,'97f0f2173df5','{"outcome":{"output":"","exit_code":1,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":false,"was_idle":false,"raised":[],"printed":[],"packages":[],"crashed":false,"missed_errors":false,"memory_mb":4096,"seconds":0.977,"silent_seconds":0.133,"starved_seconds":0.3,"idle_seconds":0.0,"harness":2,"sandbox":"bubblewrap","library":"mxnet"},"failures":[{"kind":"check","message":"This operation does not support float16","signal":null,"exception":null,"file":"ordering_op-inl.h","line":551,"calls":[{"file":"/opt/site-packages/mxnet/base.py","line":253,"function":"check_call","code":"raise MXNetError(py_str(_LIB.MXGetLastError()))"},{"file":"/opt/site-packages/mxnet/_ctypes/ndarray.py","line":92,"function":"_imperative_invoke","code":"ctypes.byref(out_stypes)))"},{"file":"<string>","line":80,"function":"topk","code":""},{"file":"script.py","line":3,"function":"<module>","code":"y = mx.nd.topk(x, k=2)"}],"frames":["mxnet::imperative::PushFCompute","mxnet::imperative::PushFCompute","mxnet::Imperative::InvokeOp","mxnet::Imperative::Invoke"],"library":"mxnet"}],"hidden":[],"staged":[],"shortage":null,"wants_arguments":false,"native_frames":[]}');
INSERT INTO "observations" VALUES(10,'97f0f2173df5','{"outcome":{"output":"","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[4],"[[0. 1.]\n [0. 1.]]\n"]],"packages":[],"crashed":false,"missed_errors":false,"memory_mb":4096,"seconds":2.324,"silent_seconds":0.328,"starved_seconds":0.9,"idle_seconds":0.0,"harness":2,"sandbox":"bubblewrap","library":"mxnet"},"failures":[],"hidden":[],"staged":[],"shortage":null,"wants_arguments":false,"native_frames":[]}');
INSERT INTO "observations" VALUES(11,'97f0f2173df5','{"outcome":{"output":"","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[4],"[[0. 1.]\n [0. 1.]]\n"]],"packages":[],"crashed":false,"missed_errors":false,"memory_mb":4096,"seconds":2.324,"silent_seconds":0.328,"starved_seconds":0.9,"idle_seconds":0.0,"harness":2,"sandbox":"bubblewrap","library":"mxnet"},"failures":[],"hidden":[],"staged":[],"shortage":null,"wants_arguments":false,"native_frames":[]}');
INSERT INTO "observations" VALUES(12,'97f0f2173df5','{"outcome":{"output":"","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[4],"[[0. 1.]\n [0. 1.]]\n"]],"packages":[],"crashed":false,"missed_errors":false,"memory_mb":4096,"seconds":2.324,"silent_seconds":0.328,"starved_seconds":0.9,"idle_seconds":0.0,"harness":2,"sandbox":"bubblewrap","library":"mxnet"},"failures":[],"hidden":[],"staged":[],"shortage":null,"wants_arguments":false,"native_frames":[]}');
INSERT INTO "observations" VALUES(13,'97f0f2173df5','{"outcome":{"output":"","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[4],"[[0. 1.]\n [0. 1.]]\n"]],"packages":[],"crashed":false,"missed_errors":false,"memory_mb":4096,"seconds":2.324,"silent_seconds":0.328,"starved_seconds":0.9,"idle_seconds":0.0,"harness":2,"sandbox":"bubblewrap","library":"mxnet"},"failures":[],"hidden":[],"staged":[],"shortage":null,"wants_arguments":false,"native_frames":[]}');
INSERT INTO "observations" VALUES(14,'97f0f2173df5','{"outcome":{"output":"","exit_code":null,"signal":"SIGFPE","limit":null,"error":null,"lacks":null,"imported":true,"finished":false,"was_idle":false,"raised":[],"printed":[],"packages":[],"crashed":true,"missed_errors":false,"memory_mb":4096,"seconds":1.837,"silent_seconds":1.837,"starved_seconds":0.6,"idle_seconds":0.0,"harness":2,"sandbox":"bubblewrap","library":"pytorch"},"failures":[{"kind":"signal","message":"","signal":"SIGFPE","exception":null,"file":null,"line":null,"calls":[],"frames":[],"library":"pytorch"}],"hidden":[],"staged":[],"shortage":null,"wants_arguments":false,"native_frames":[]}');
INSERT INTO "observations" VALUES(15,'97f0f2173df5','{"outcome":{"output":"","exit_code":null,"signal":"SIGFPE","limit":null,"error":null,"lacks":null,"imported":true,"finished":false,"was_idle":false,"raised":[],"printed":[],"packages":[],"crashed":true,"missed_errors":false,"memory_mb":4096,"seconds":1.313,"silent_seconds":1.313,"starved_seconds":0.2,"idle_seconds":0.0,"harness":2,"sandbox":"bubblewrap","library":"pytorch"},"failures":[{"kind":"signal","message":"","signal":"SIGFPE","exception":null,"file":null,"line":null,"calls":[],"frames":[],"library":"pytorch"}],"hidden":[],"staged":[],"shortage":null,"wants_arguments":false,"native_frames":[]}');
INSERT INTO "observations" VALUES(16,'97f0f2173df5','{"outcome":{"output":"","exit_code":null,"signal":"SIGFPE","limit":null,"error":null,"lacks":null,"imported":true,"finished":false,"was_idle":false,"raised":[],"printed":[],"packages":[],"crashed":false,"missed_errors":false,"memory_mb":4096,"seconds":2.041,"silent_seconds":0.023,"starved_seconds":0.6,"idle_seconds":0.0,"harness":2,"sandbox":"bubblewrap","library":"pytorch"},"failures":[{"kind":"signal","message":"SIGFPE (@0x7f7d90d9834e) received by PID 2 (TID 0x7f7da18ff740) from PID 18446744071844758350; stack trace:","signal":"SIGFPE","exception":null,"file":null,"line":null,"calls":[],"frames":[],"library":"pytorch"}],"hidden":[],"staged":[],"shortage":null,"wants_arguments":false,"native_frames":["c10::function_ref::callback_fn","at::TensorIteratorBase::serial_for_each","at::TensorIteratorBase::for_each","at::native::(anonymous namespace)::div_trunc_kernel","at::(anonymous namespace)::wrapper_CPU_div_Tensor_mode","c10::impl::wrap_kernel_functor_unboxed_<>::call","at::_ops::div_Tensor_mode::redispatch","torch::autograd::VariableType::(anonymous namespace)::div_Tensor_mode","c10::impl::wrap_kernel_functor_unboxed_<>::call","at::_ops::div_Tensor_mode::call","torch::autograd::THPVariable_div","cfunction_call","_PyObject_MakeTpCall.localalias","_PyEval_EvalFrameDefault","PyEval_EvalCode","builtin_exec","cfunction_vectorcall_FASTCALL_KEYWORDS","PyObject_Vectorcall","_PyEval_EvalFrameDefault","PyEval_EvalCode","run_eval_code_obj","run_mod","_PyRun_File","_PyRun_SimpleFile","_PyRun_AnyFile","Py_RunMain.localalias","Py_BytesMain","","__libc_start_main",""]}');
INSERT INTO "observations" VALUES(17,'97f0f2173df5','{"outcome":{"output":"","exit_code":null,"signal":"SIGFPE","limit":null,"error":null,"lacks":null,"imported":true,"finished":false,"was_idle":false,"raised":[],"printed":[],"packages":[],"crashed":false,"missed_errors":false,"memory_mb":4096,"seconds":3.479,"silent_seconds":0.051,"starved_seconds":1.8,"idle_seconds":0.0,"harness":2,"sandbox":"bubblewrap","library":"pytorch"},"failures":[{"kind":"signal","message":"SIGFPE (@0x7f7bb199834e) received by PID 2 (TID 0x7f7bc2536740) from PID 18446744072394212174; stack trace:","signal":"SIGFPE","exception":null,"file":null,"line":null,"calls":[],"frames":[],"library":"pytorch"}],"hidden":[],"staged":[],"shortage":null,"wants_arguments":false,"native_frames":["c10::function_ref::callback_fn","at::TensorIteratorBase::serial_for_each","at::TensorIteratorBase::for_each","at::native::(anonymous namespace)::div_trunc_kernel","at::(anonymous namespace)::wrapper_CPU_div_Tensor_mode","c10::impl::wrap_kernel_functor_unboxed_<>::call","at::_ops::div_Tensor_mode::redispatch","torch::autograd::VariableType::(anonymous namespace)::div_Tensor_mode","c10::impl::wrap_kernel_functor_unboxed_<>::call","at::_ops::div_Tensor_mode::call","torch::autograd::THPVariable_div","cfunction_call","_PyObject_MakeTpCall.localalias","_PyEval_EvalFrameDefault","PyEval_EvalCode","builtin_exec","cfunction_vectorcall_FASTCALL_KEYWORDS","PyObject_Vectorcall","_PyEval_EvalFrameDefault","PyEval_EvalCode","run_eval_code_obj","run_mod","_PyRun_File","_PyRun_SimpleFile","_PyRun_AnyFile","Py_RunMain.localalias","Py_BytesMain","","__libc_start_main",""]}');
CREATE TABLE own_comments (
	issue_id INTEGER NOT NULL, 
	nonce TEXT NOT NULL, 
	github_id BIGINT, 
	text TEXT, 
	refusal TEXT, is_unsure BOOLEAN DEFAULT 0 NOT NULL, failure TEXT, 
	CONSTRAINT pk_own_comments PRIMARY KEY (issue_id), 
	CONSTRAINT fk_own_comments_issue_id FOREIGN KEY(issue_id) REFERENCES issues (id)
);
CREATE TABLE policy (
	id INTEGER NOT NULL, 
	rules TEXT NOT NULL, 
	settings TEXT NOT NULL, 
	CONSTRAINT pk_policy PRIMARY KEY (id)
);
CREATE TABLE repositories (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	github_id BIGINT, 
	is_private BOOLEAN NOT NULL, 
	described_at DATETIME, 
	backfill VARCHAR(32), 
	sync_stage VARCHAR(32), 
	issues_since DATETIME, 
	comments_since DATETIME, 
	next_page TEXT, 
	sync_tried_at DATETIME, 
	synced_at DATETIME, comments_per_page INTEGER, check_began_at DATETIME, check_since DATETIME, checked_at DATETIME, 
	CONSTRAINT pk_repositories PRIMARY KEY (id), 
	CONSTRAINT uq_repositories_github_id UNIQUE (github_id), 
	CONSTRAINT uq_repositories_name UNIQUE (name)
);
INSERT INTO "repositories" VALUES(1,'acme/nets',1001,0,'2026-12-31 07:34:53.000000',NULL,NULL,'2026-12-31 06:39:55.498298','2026-12-31 06:39:55.498298',NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-31 07:39:55.761006');
INSERT INTO "repositories" VALUES(2,'pytorch/pytorch',1007,0,'2026-12-31 07:34:59.000000',NULL,NULL,'2026-12-31 06:40:29.969955','2026-12-31 06:40:29.969955',NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-31 07:40:30.029868');
CREATE TABLE "requests" (
	issue_id INTEGER NOT NULL, 
	run_id INTEGER NOT NULL, 
	trial_id INTEGER DEFAULT '0' NOT NULL, 
	CONSTRAINT pk_requests PRIMARY KEY (issue_id, run_id, trial_id), 
	CONSTRAINT fk_requests_issue_id FOREIGN KEY(issue_id) REFERENCES issues (id), 
	CONSTRAINT fk_requests_run_id FOREIGN KEY(run_id) REFERENCES runs (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "requests" VALUES(1,1,0);
INSERT INTO "requests" VALUES(1,2,0);
INSERT INTO "requests" VALUES(1,7,0);
INSERT INTO "requests" VALUES(1,8,0);
INSERT INTO "requests" VALUES(1,9,0);
INSERT INTO "requests" VALUES(1,10,0);
INSERT INTO "requests" VALUES(1,11,0);
INSERT INTO "requests" VALUES(1,12,0);
INSERT INTO "requests" VALUES(1,13,0);
INSERT INTO "requests" VALUES(2,5,0);
INSERT INTO "requests" VALUES(2,6,0);
INSERT INTO "requests" VALUES(5,14,0);
INSERT INTO "requests" VALUES(5,16,0);
INSERT INTO "requests" VALUES(7,18,0);
INSERT INTO "requests" VALUES(7,19,0);
INSERT INTO "requests" VALUES(6,15,1);
INSERT INTO "requests" VALUES(6,17,1);
CREATE TABLE reruns (
	id INTEGER NOT NULL, 
	issue_id INTEGER NOT NULL, 
	build_id TEXT, 
	priority INTEGER NOT NULL, 
	CONSTRAINT pk_reruns PRIMARY KEY (id), 
	CONSTRAINT fk_reruns_issue_id FOREIGN KEY(issue_id) REFERENCES issues (id)
);
CREATE TABLE "revisions" (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	issue_id INTEGER NOT NULL, 
	script_hash TEXT NOT NULL, 
	expected TEXT, 
	origin TEXT NOT NULL, 
	repairs TEXT NOT NULL, 
	author TEXT, 
	created_at DATETIME NOT NULL, wrong_result TEXT, right_result TEXT, 
	CONSTRAINT fk_revisions_script_hash FOREIGN KEY(script_hash) REFERENCES scripts (hash), 
	CONSTRAINT fk_revisions_issue_id FOREIGN KEY(issue_id) REFERENCES issues (id)
);
INSERT INTO "revisions" VALUES(1,1,'780926afcb6abe6f4b20c7841d99f4e923c4d644194074098db611aac01cc534',NULL,'{"kind":"code_block","posts":[0]}','[]',NULL,'2026-12-31 07:39:56.196493',NULL,NULL);
INSERT INTO "revisions" VALUES(2,2,'9ceac4350389aa0211b36cc5659571d8ea7a2e96ff1c84bec0093823b39e1ba2',NULL,'{"kind":"edit","posts":[]}','[]','the API token''s holder','2026-12-31 07:39:56.795369',NULL,NULL);
INSERT INTO "revisions" VALUES(3,2,'f80dcdfeb70bc6bcddd31b65fbc3e30f2712fd6c56f7f5c70986dbd0caf88208',NULL,'{"kind":"edit","posts":[]}','[]','the API token''s holder','2026-12-31 07:39:56.943028',NULL,NULL);
INSERT INTO "revisions" VALUES(4,5,'c577084ba045a8e4a647ed45573bf5f4cf36d57631f245751922eb6926fa1ffb',NULL,'{"kind":"edit","posts":[]}','[]','the API token''s holder','2026-12-31 07:40:30.442765',NULL,NULL);
INSERT INTO "revisions" VALUES(5,7,'7b6adb66f1638005388b8f610ce5c39b06545cc34a84d759127b68ab63f322c0',NULL,'{"kind":"code_block","posts":[0]}','[]',NULL,'2026-12-31 07:40:52.775658',NULL,NULL);
CREATE TABLE "runs" (
	script_hash TEXT NOT NULL, 
	build_id TEXT NOT NULL, 
	fingerprint TEXT, 
	purpose VARCHAR(32) NOT NULL, 
	mode VARCHAR(32) DEFAULT 'plain' NOT NULL, 
	host TEXT, 
	is_pruned BOOLEAN NOT NULL, 
	hold VARCHAR(32), 
	needs_approval BOOLEAN NOT NULL, 
	author TEXT, 
	admitted_at DATETIME, 
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	queue TEXT NOT NULL, 
	priority INTEGER NOT NULL, 
	state VARCHAR(32) NOT NULL, 
	attempts INTEGER NOT NULL, 
	lease TEXT, 
	lease_ends_at DATETIME, 
	worker TEXT, 
	note TEXT, 
	created_at DATETIME NOT NULL, 
	started_at DATETIME, 
	ended_at DATETIME, 
	outcome TEXT, 
	live_output TEXT, pins TEXT, 
	CONSTRAINT fk_runs_script_hash FOREIGN KEY(script_hash) REFERENCES scripts (hash)
);
INSERT INTO "runs" VALUES('780926afcb6abe6f4b20c7841d99f4e923c4d644194074098db611aac01cc534','1.6.0-cpu','d98dea2130b89168','cell','plain',NULL,0,NULL,1,'ann','2026-12-31 07:39:56.179836',1,'cpu',20,'done',1,NULL,NULL,'a worker',NULL,'2026-12-31 07:39:56.182781','2026-12-31 07:40:11.760505','2026-12-31 07:40:19.334114','{"output":"[[0. 1.]\n [0. 1.]]\n","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[4],"[[0. 1.]\n [0. 1.]]\n"]],"packages":[],"crashed":false,"missed_errors":false,"memory_mb":4096,"seconds":2.324,"silent_seconds":0.328,"starved_seconds":0.9,"idle_seconds":0.0,"harness":2,"sandbox":"bubblewrap","library":"mxnet"}',NULL,NULL);
INSERT INTO "runs" VALUES('780926afcb6abe6f4b20c7841d99f4e923c4d644194074098db611aac01cc534','1.5.1-cpu','18714a9ca0bf5e8f','cell','plain',NULL,0,NULL,1,'ann','2026-12-31 07:39:56.188074',2,'cpu',20,'done',1,NULL,NULL,'a worker',NULL,'2026-12-31 07:39:56.188681','2026-12-31 07:40:19.442732','2026-12-31 07:40:24.859350','{"output":"Traceback (most recent call last):\n  File \"script.py\", line 4, in <module>\n    print(y.asnumpy())\n  File \"/opt/site-packages/mxnet/ndarray/ndarray.py\", line 1996, in asnumpy\n    ctypes.c_size_t(data.size)))\n  File \"/opt/site-packages/mxnet/base.py\", line 253, in check_call\n    raise MXNetError(py_str(_LIB.MXGetLastError()))\nmxnet.base.MXNetError: [07:40:24] src/operator/tensor/./ordering_op-inl.h:551: This operation does not support float16\nStack trace:\n  [bt] (0) /opt/site-packages/mxnet/libmxnet.so(+0x2795cb) [0x7f1ab76795cb]\n  [bt] (1) /opt/site-packages/mxnet/libmxnet.so(+0x226ad7e) [0x7f1ab966ad7e]\n  [bt] (2) /opt/site-packages/mxnet/libmxnet.so(mxnet::imperative::PushFCompute(std::function<void (nnvm::NodeAttrs const&, mxnet::OpContext const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&)> const&, nnvm::Op const*, nnvm::NodeAttrs const&, mxnet::Context const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::Resource, std::allocator<mxnet::Resource> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<unsigned int, std::allocator<unsigned int> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&)::{lambda(mxnet::RunContext)#1}::operator()(mxnet::RunContext) const+0x2e8) [0x7f1ab9810228]\n  [bt] (3) /opt/site-packages/mxnet/libmxnet.so(+0x235e164) [0x7f1ab975e164]\n  [bt] (4) /opt/site-packages/mxnet/libmxnet.so(+0x236b1d9) [0x7f1ab976b1d9]\n  [bt] (5) /opt/site-packages/mxnet/libmxnet.so(+0x236e444) [0x7f1ab976e444]\n  [bt] (6) /opt/site-packages/mxnet/libmxnet.so(+0x23699e4) [0x7f1ab97699e4]\n  [bt] (7) /opt/python/bin/../lib/libstdc++.so.6(+0xf5d0f) [0x7f1ab6cf5d0f]\n  [bt] (8) /lib64/libc.so.6(+0x891f5) [0x7f1ac27a61f5]\n\n\n","exit_code":1,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":false,"was_idle":false,"raised":["Traceback (most recent call last):\n  File \"script.py\", line 4, in <module>\n    print(y.asnumpy())\n  File \"/opt/site-packages/mxnet/ndarray/ndarray.py\", line 1996, in asnumpy\n    ctypes.c_size_t(data.size)))\n  File \"/opt/site-packages/mxnet/base.py\", line 253, in check_call\n    raise MXNetError(py_str(_LIB.MXGetLastError()))\nmxnet.base.MXNetError: [07:40:24] src/operator/tensor/./ordering_op-inl.h:551: This operation does not support float16\nStack trace:\n  [bt] (0) /opt/site-packages/mxnet/libmxnet.so(+0x2795cb) [0x7f1ab76795cb]\n  [bt] (1) /opt/site-packages/mxnet/libmxnet.so(+0x226ad7e) [0x7f1ab966ad7e]\n  [bt] (2) /opt/site-packages/mxnet/libmxnet.so(mxnet::imperative::PushFCompute(std::function<void (nnvm::NodeAttrs const&, mxnet::OpContext const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&)> const&, nnvm::Op const*, nnvm::NodeAttrs const&, mxnet::Context const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::Resource, std::allocator<mxnet::Resource> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<unsigned int, std::allocator<unsigned int> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&)::{lambda(mxnet::RunContext)#1}::operator()(mxnet::RunContext) const+0x2e8) [0x7f1ab9810228]\n  [bt] (3) /opt/site-packages/mxnet/libmxnet.so(+0x235e164) [0x7f1ab975e164]\n  [bt] (4) /opt/site-packages/mxnet/libmxnet.so(+0x236b1d9) [0x7f1ab976b1d9]\n  [bt] (5) /opt/site-packages/mxnet/libmxnet.so(+0x236e444) [0x7f1ab976e444]\n  [bt] (6) /opt/site-packages/mxnet/libmxnet.so(+0x23699e4) [0x7f1ab97699e4]\n  [bt] (7) /opt/python/bin/../lib/libstdc++.so.6(+0xf5d0f) [0x7f1ab6cf5d0f]\n  [bt] (8) /lib64/libc.so.6(+0x891f5) [0x7f1ac27a61f5]\n\n\n"],"printed":[],"packages":[],"crashed":false,"missed_errors":false,"memory_mb":4096,"seconds":0.83,"silent_seconds":0.122,"starved_seconds":0.3,"idle_seconds":0.0,"harness":2,"sandbox":"bubblewrap","library":"mxnet"}',NULL,NULL);
INSERT INTO "runs" VALUES('f80dcdfeb70bc6bcddd31b65fbc3e30f2712fd6c56f7f5c70986dbd0caf88208','1.6.0-cpu','d98dea2130b89168','cell','plain',NULL,0,NULL,1,NULL,'2026-12-31 07:39:57.015140',5,'cpu',12,'done',1,NULL,NULL,'a worker',NULL,'2026-12-31 07:39:57.015452','2026-12-31 07:39:57.048153','2026-12-31 07:40:04.124050','{"output":"the sum is 3.0\n","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[2],"the sum is 3.0\n"]],"packages":[],"crashed":false,"missed_errors":false,"memory_mb":4096,"seconds":2.866,"silent_seconds":0.382,"starved_seconds":1.2,"idle_seconds":0.0,"harness":2,"sandbox":"bubblewrap","library":"mxnet"}',NULL,NULL);
INSERT INTO "runs" VALUES('f80dcdfeb70bc6bcddd31b65fbc3e30f2712fd6c56f7f5c70986dbd0caf88208','1.5.1-cpu','18714a9ca0bf5e8f','cell','plain',NULL,0,NULL,1,NULL,'2026-12-31 07:39:57.022889',6,'cpu',12,'done',1,NULL,NULL,'a worker',NULL,'2026-12-31 07:39:57.023448','2026-12-31 07:40:04.278676','2026-12-31 07:40:11.662792','{"output":"the sum is 3.0\n","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[2],"the sum is 3.0\n"]],"packages":[],"crashed":false,"missed_errors":false,"memory_mb":4096,"seconds":1.248,"silent_seconds":0.248,"starved_seconds":0.4,"idle_seconds":0.0,"harness":2,"sandbox":"bubblewrap","library":"mxnet"}',NULL,NULL);
INSERT INTO "runs" VALUES('780926afcb6abe6f4b20c7841d99f4e923c4d644194074098db611aac01cc534','1.5.1-cpu','18714a9ca0bf5e8f','confirm','plain',NULL,0,NULL,1,'ann','2026-12-31 07:40:24.906982',7,'cpu',19,'done',1,NULL,NULL,'a worker',NULL,'2026-12-31 07:40:24.907482','2026-12-31 07:40:24.960479','2026-12-31 07:40:24.969617','{"output":"Traceback (most recent call last):\n  File \"script.py\", line 4, in <module>\n    print(y.asnumpy())\n  File \"/opt/site-packages/mxnet/ndarray/ndarray.py\", line 1996, in asnumpy\n    ctypes.c_size_t(data.size)))\n  File \"/opt/site-packages/mxnet/base.py\", line 253, in check_call\n    raise MXNetError(py_str(_LIB.MXGetLastError()))\nmxnet.base.MXNetError: [07:40:24] src/operator/tensor/./ordering_op-inl.h:551: This operation does not support float16\nStack trace:\n  [bt] (0) /opt/site-packages/mxnet/libmxnet.so(+0x2795cb) [0x7f1ab76795cb]\n  [bt] (1) /opt/site-packages/mxnet/libmxnet.so(+0x226ad7e) [0x7f1ab966ad7e]\n  [bt] (2) /opt/site-packages/mxnet/libmxnet.so(mxnet::imperative::PushFCompute(std::function<void (nnvm::NodeAttrs const&, mxnet::OpContext const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&)> const&, nnvm::Op const*, nnvm::NodeAttrs const&, mxnet::Context const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::Resource, std::allocator<mxnet::Resource> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<unsigned int, std::allocator<unsigned int> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&)::{lambda(mxnet::RunContext)#1}::operator()(mxnet::RunContext) const+0x2e8) [0x7f1ab9810228]\n  [bt] (3) /opt/site-packages/mxnet/libmxnet.so(+0x235e164) [0x7f1ab975e164]\n  [bt] (4) /opt/site-packages/mxnet/libmxnet.so(+0x236b1d9) [0x7f1ab976b1d9]\n  [bt] (5) /opt/site-packages/mxnet/libmxnet.so(+0x236e444) [0x7f1ab976e444]\n  [bt] (6) /opt/site-packages/mxnet/libmxnet.so(+0x23699e4) [0x7f1ab97699e4]\n  [bt] (7) /opt/python/bin/../lib/libstdc++.so.6(+0xf5d0f) [0x7f1ab6cf5d0f]\n  [bt] (8) /lib64/libc.so.6(+0x891f5) [0x7f1ac27a61f5]\n\n\n","exit_code":1,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":false,"was_idle":false,"raised":["Traceback (most recent call last):\n  File \"script.py\", line 4, in <module>\n    print(y.asnumpy())\n  File \"/opt/site-packages/mxnet/ndarray/ndarray.py\", line 1996, in asnumpy\n    ctypes.c_size_t(data.size)))\n  File \"/opt/site-packages/mxnet/base.py\", line 253, in check_call\n    raise MXNetError(py_str(_LIB.MXGetLastError()))\nmxnet.base.MXNetError: [07:40:24] src/operator/tensor/./ordering_op-inl.h:551: This operation does not support float16\nStack trace:\n  [bt] (0) /opt/site-packages/mxnet/libmxnet.so(+0x2795cb) [0x7f1ab76795cb]\n  [bt] (1) /opt/site-packages/mxnet/libmxnet.so(+0x226ad7e) [0x7f1ab966ad7e]\n  [bt] (2) /opt/site-packages/mxnet/libmxnet.so(mxnet::imperative::PushFCompute(std::function<void (nnvm::NodeAttrs const&, mxnet::OpContext const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&)> const&, nnvm::Op const*, nnvm::NodeAttrs const&, mxnet::Context const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::Resource, std::allocator<mxnet::Resource> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<unsigned int, std::allocator<unsigned int> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&)::{lambda(mxnet::RunContext)#1}::operator()(mxnet::RunContext) const+0x2e8) [0x7f1ab9810228]\n  [bt] (3) /opt/site-packages/mxnet/libmxnet.so(+0x235e164) [0x7f1ab975e164]\n  [bt] (4) /opt/site-packages/mxnet/libmxnet.so(+0x236b1d9) [0x7f1ab976b1d9]\n  [bt] (5) /opt/site-packages/mxnet/libmxnet.so(+0x236e444) [0x7f1ab976e444]\n  [bt] (6) /opt/site-packages/mxnet/libmxnet.so(+0x23699e4) [0x7f1ab97699e4]\n  [bt] (7) /opt/python/bin/../lib/libstdc++.so.6(+0xf5d0f) [0x7f1ab6cf5d0f]\n  [bt] (8) /lib64/libc.so.6(+0x891f5) [0x7f1ac27a61f5]\n\n\n"],"printed":[],"packages":[],"crashed":false,"missed_errors":false,"memory_mb":4096,"seconds":0.83,"silent_seconds":0.122,"starved_seconds":0.3,"idle_seconds":0.0,"harness":2,"sandbox":"bubblewrap","library":"mxnet"}',NULL,NULL);
INSERT INTO "runs" VALUES('780926afcb6abe6f4b20c7841d99f4e923c4d644194074098db611aac01cc534','1.5.1-cpu','18714a9ca0bf5e8f','confirm','plain',NULL,0,NULL,1,'ann','2026-12-31 07:40:24.915302',8,'cpu',19,'done',1,NULL,NULL,'a worker',NULL,'2026-12-31 07:40:24.915671','2026-12-31 07:40:25.025346','2026-12-31 07:40:25.050241','{"output":"Traceback (most recent call last):\n  File \"script.py\", line 4, in <module>\n    print(y.asnumpy())\n  File \"/opt/site-packages/mxnet/ndarray/ndarray.py\", line 1996, in asnumpy\n    ctypes.c_size_t(data.size)))\n  File \"/opt/site-packages/mxnet/base.py\", line 253, in check_call\n    raise MXNetError(py_str(_LIB.MXGetLastError()))\nmxnet.base.MXNetError: [07:40:24] src/operator/tensor/./ordering_op-inl.h:551: This operation does not support float16\nStack trace:\n  [bt] (0) /opt/site-packages/mxnet/libmxnet.so(+0x2795cb) [0x7f1ab76795cb]\n  [bt] (1) /opt/site-packages/mxnet/libmxnet.so(+0x226ad7e) [0x7f1ab966ad7e]\n  [bt] (2) /opt/site-packages/mxnet/libmxnet.so(mxnet::imperative::PushFCompute(std::function<void (nnvm::NodeAttrs const&, mxnet::OpContext const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&)> const&, nnvm::Op const*, nnvm::NodeAttrs const&, mxnet::Context const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::Resource, std::allocator<mxnet::Resource> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<unsigned int, std::allocator<unsigned int> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&)::{lambda(mxnet::RunContext)#1}::operator()(mxnet::RunContext) const+0x2e8) [0x7f1ab9810228]\n  [bt] (3) /opt/site-packages/mxnet/libmxnet.so(+0x235e164) [0x7f1ab975e164]\n  [bt] (4) /opt/site-packages/mxnet/libmxnet.so(+0x236b1d9) [0x7f1ab976b1d9]\n  [bt] (5) /opt/site-packages/mxnet/libmxnet.so(+0x236e444) [0x7f1ab976e444]\n  [bt] (6) /opt/site-packages/mxnet/libmxnet.so(+0x23699e4) [0x7f1ab97699e4]\n  [bt] (7) /opt/python/bin/../lib/libstdc++.so.6(+0xf5d0f) [0x7f1ab6cf5d0f]\n  [bt] (8) /lib64/libc.so.6(+0x891f5) [0x7f1ac27a61f5]\n\n\n","exit_code":1,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":false,"was_idle":false,"raised":["Traceback (most recent call last):\n  File \"script.py\", line 4, in <module>\n    print(y.asnumpy())\n  File \"/opt/site-packages/mxnet/ndarray/ndarray.py\", line 1996, in asnumpy\n    ctypes.c_size_t(data.size)))\n  File \"/opt/site-packages/mxnet/base.py\", line 253, in check_call\n    raise MXNetError(py_str(_LIB.MXGetLastError()))\nmxnet.base.MXNetError: [07:40:24] src/operator/tensor/./ordering_op-inl.h:551: This operation does not support float16\nStack trace:\n  [bt] (0) /opt/site-packages/mxnet/libmxnet.so(+0x2795cb) [0x7f1ab76795cb]\n  [bt] (1) /opt/site-packages/mxnet/libmxnet.so(+0x226ad7e) [0x7f1ab966ad7e]\n  [bt] (2) /opt/site-packages/mxnet/libmxnet.so(mxnet::imperative::PushFCompute(std::function<void (nnvm::NodeAttrs const&, mxnet::OpContext const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&)> const&, nnvm::Op const*, nnvm::NodeAttrs const&, mxnet::Context const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::Resource, std::allocator<mxnet::Resource> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<unsigned int, std::allocator<unsigned int> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&)::{lambda(mxnet::RunContext)#1}::operator()(mxnet::RunContext) const+0x2e8) [0x7f1ab9810228]\n  [bt] (3) /opt/site-packages/mxnet/libmxnet.so(+0x235e164) [0x7f1ab975e164]\n  [bt] (4) /opt/site-packages/mxnet/libmxnet.so(+0x236b1d9) [0x7f1ab976b1d9]\n  [bt] (5) /opt/site-packages/mxnet/libmxnet.so(+0x236e444) [0x7f1ab976e444]\n  [bt] (6) /opt/site-packages/mxnet/libmxnet.so(+0x23699e4) [0x7f1ab97699e4]\n  [bt] (7) /opt/python/bin/../lib/libstdc++.so.6(+0xf5d0f) [0x7f1ab6cf5d0f]\n  [bt] (8) /lib64/libc.so.6(+0x891f5) [0x7f1ac27a61f5]\n\n\n"],"printed":[],"packages":[],"crashed":false,"missed_errors":false,"memory_mb":4096,"seconds":0.83,"silent_seconds":0.122,"starved_seconds":0.3,"idle_seconds":0.0,"harness":2,"sandbox":"bubblewrap","library":"mxnet"}',NULL,NULL);
INSERT INTO "runs" VALUES('780926afcb6abe6f4b20c7841d99f4e923c4d644194074098db611aac01cc534','1.5.1-cpu','18714a9ca0bf5e8f','diagnose','synchronous',NULL,0,NULL,1,'ann','2026-12-31 07:40:24.920430',9,'cpu',19,'done',1,NULL,NULL,'a worker',NULL,'2026-12-31 07:40:24.920725','2026-12-31 07:40:25.110382','2026-12-31 07:40:28.721818','{"output":"[07:40:28] src/engine/engine.cc:55: MXNet start using engine: NaiveEngine\nTraceback (most recent call last):\n  File \"script.py\", line 3, in <module>\n    y = mx.nd.topk(x, k=2)\n  File \"<string>\", line 80, in topk\n  File \"/opt/site-packages/mxnet/_ctypes/ndarray.py\", line 92, in _imperative_invoke\n    ctypes.byref(out_stypes)))\n  File \"/opt/site-packages/mxnet/base.py\", line 253, in check_call\n    raise MXNetError(py_str(_LIB.MXGetLastError()))\nmxnet.base.MXNetError: [07:40:28] src/operator/tensor/./ordering_op-inl.h:551: This operation does not support float16\nStack trace:\n  [bt] (0) /opt/site-packages/mxnet/libmxnet.so(+0x2795cb) [0x7f73c18795cb]\n  [bt] (1) /opt/site-packages/mxnet/libmxnet.so(+0x226ad7e) [0x7f73c386ad7e]\n  [bt] (2) /opt/site-packages/mxnet/libmxnet.so(mxnet::imperative::PushFCompute(std::function<void (nnvm::NodeAttrs const&, mxnet::OpContext const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&)> const&, nnvm::Op const*, nnvm::NodeAttrs const&, mxnet::Context const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::Resource, std::allocator<mxnet::Resource> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<unsigned int, std::allocator<unsigned int> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&)::{lambda(mxnet::RunContext)#1}::operator()(mxnet::RunContext) const+0x2e8) [0x7f73c3a10228]\n  [bt] (3) /opt/site-packages/mxnet/libmxnet.so(+0x2355f34) [0x7f73c3955f34]\n  [bt] (4) /opt/site-packages/mxnet/libmxnet.so(+0x2357d56) [0x7f73c3957d56]\n  [bt] (5) /opt/site-packages/mxnet/libmxnet.so(+0x235712f) [0x7f73c395712f]\n  [bt] (6) /opt/site-packages/mxnet/libmxnet.so(mxnet::imperative::PushFCompute(std::function<void (nnvm::NodeAttrs const&, mxnet::OpContext const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&)> const&, nnvm::Op const*, nnvm::NodeAttrs const&, mxnet::Context const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::Resource, std::allocator<mxnet::Resource> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<unsigned int, std::allocator<unsigned int> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&)+0x34d) [0x7f73c3a0f5dd]\n  [bt] (7) /opt/site-packages/mxnet/libmxnet.so(mxnet::Imperative::InvokeOp(mxnet::Context const&, nnvm::NodeAttrs const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&, mxnet::DispatchMode, mxnet::OpStatePtr)+0x2bc) [0x7f73c3a13b5c]\n  [bt] (8) /opt/site-packages/mxnet/libmxnet.so(mxnet::Imperative::Invoke(mxnet::Context const&, nnvm::NodeAttrs const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&)+0x25b) [0x7f73c3a1494b]\n\n\n","exit_code":1,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":false,"was_idle":false,"raised":["Traceback (most recent call last):\n  File \"script.py\", line 3, in <module>\n    y = mx.nd.topk(x, k=2)\n  File \"<string>\", line 80, in topk\n  File \"/opt/site-packages/mxnet/_ctypes/ndarray.py\", line 92, in _imperative_invoke\n    ctypes.byref(out_stypes)))\n  File \"/opt/site-packages/mxnet/base.py\", line 253, in check_call\n    raise MXNetError(py_str(_LIB.MXGetLastError()))\nmxnet.base.MXNetError: [07:40:28] src/operator/tensor/./ordering_op-inl.h:551: This operation does not support float16\nStack trace:\n  [bt] (0) /opt/site-packages/mxnet/libmxnet.so(+0x2795cb) [0x7f73c18795cb]\n  [bt] (1) /opt/site-packages/mxnet/libmxnet.so(+0x226ad7e) [0x7f73c386ad7e]\n  [bt] (2) /opt/site-packages/mxnet/libmxnet.so(mxnet::imperative::PushFCompute(std::function<void (nnvm::NodeAttrs const&, mxnet::OpContext const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&)> const&, nnvm::Op const*, nnvm::NodeAttrs const&, mxnet::Context const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::Resource, std::allocator<mxnet::Resource> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<unsigned int, std::allocator<unsigned int> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&)::{lambda(mxnet::RunContext)#1}::operator()(mxnet::RunContext) const+0x2e8) [0x7f73c3a10228]\n  [bt] (3) /opt/site-packages/mxnet/libmxnet.so(+0x2355f34) [0x7f73c3955f34]\n  [bt] (4) /opt/site-packages/mxnet/libmxnet.so(+0x2357d56) [0x7f73c3957d56]\n  [bt] (5) /opt/site-packages/mxnet/libmxnet.so(+0x235712f) [0x7f73c395712f]\n  [bt] (6) /opt/site-packages/mxnet/libmxnet.so(mxnet::imperative::PushFCompute(std::function<void (nnvm::NodeAttrs const&, mxnet::OpContext const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&)> const&, nnvm::Op const*, nnvm::NodeAttrs const&, mxnet::Context const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::Resource, std::allocator<mxnet::Resource> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<unsigned int, std::allocator<unsigned int> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&)+0x34d) [0x7f73c3a0f5dd]\n  [bt] (7) /opt/site-packages/mxnet/libmxnet.so(mxnet::Imperative::InvokeOp(mxnet::Context const&, nnvm::NodeAttrs const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&, mxnet::DispatchMode, mxnet::OpStatePtr)+0x2bc) [0x7f73c3a13b5c]\n  [bt] (8) /opt/site-packages/mxnet/libmxnet.so(mxnet::Imperative::Invoke(mxnet::Context const&, nnvm::NodeAttrs const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&)+0x25b) [0x7f73c3a1494b]\n\n\n"],"printed":[],"packages":[],"crashed":false,"missed_errors":false,"memory_mb":4096,"seconds":0.977,"silent_seconds":0.133,"starved_seconds":0.3,"idle_seconds":0.0,"harness":2,"sandbox":"bubblewrap","library":"mxnet"}',NULL,NULL);
INSERT INTO "runs" VALUES('780926afcb6abe6f4b20c7841d99f4e923c4d644194074098db611aac01cc534','1.6.0-cpu','d98dea2130b89168','confirm','plain',NULL,0,NULL,1,'ann','2026-12-31 07:40:25.080937',10,'cpu',19,'done',1,NULL,NULL,'a worker',NULL,'2026-12-31 07:40:25.081704','2026-12-31 07:40:28.759760','2026-12-31 07:40:28.764684','{"output":"[[0. 1.]\n [0. 1.]]\n","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[4],"[[0. 1.]\n [0. 1.]]\n"]],"packages":[],"crashed":false,"missed_errors":false,"memory_mb":4096,"seconds":2.324,"silent_seconds":0.328,"starved_seconds":0.9,"idle_seconds":0.0,"harness":2,"sandbox":"bubblewrap","library":"mxnet"}',NULL,NULL);
INSERT INTO "runs" VALUES('780926afcb6abe6f4b20c7841d99f4e923c4d644194074098db611aac01cc534','1.6.0-cpu','d98dea2130b89168','confirm','plain',NULL,0,NULL,1,'ann','2026-12-31 07:40:25.084074',11,'cpu',19,'done',1,NULL,NULL,'a worker',NULL,'2026-12-31 07:40:25.084569','2026-12-31 07:40:28.786463','2026-12-31 07:40:28.804542','{"output":"[[0. 1.]\n [0. 1.]]\n","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[4],"[[0. 1.]\n [0. 1.]]\n"]],"packages":[],"crashed":false,"missed_errors":false,"memory_mb":4096,"seconds":2.324,"silent_seconds":0.328,"starved_seconds":0.9,"idle_seconds":0.0,"harness":2,"sandbox":"bubblewrap","library":"mxnet"}',NULL,NULL);
INSERT INTO "runs" VALUES('780926afcb6abe6f4b20c7841d99f4e923c4d644194074098db611aac01cc534','1.6.0-cpu','d98dea2130b89168','confirm','plain',NULL,0,NULL,1,'ann','2026-12-31 07:40:25.087185',12,'cpu',19,'done',1,NULL,NULL,'a worker',NULL,'2026-12-31 07:40:25.087581','2026-12-31 07:40:28.860025','2026-12-31 07:40:28.867973','{"output":"[[0. 1.]\n [0. 1.]]\n","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[4],"[[0. 1.]\n [0. 1.]]\n"]],"packages":[],"crashed":false,"missed_errors":false,"memory_mb":4096,"seconds":2.324,"silent_seconds":0.328,"starved_seconds":0.9,"idle_seconds":0.0,"harness":2,"sandbox":"bubblewrap","library":"mxnet"}',NULL,NULL);
INSERT INTO "runs" VALUES('780926afcb6abe6f4b20c7841d99f4e923c4d644194074098db611aac01cc534','1.6.0-cpu','d98dea2130b89168','confirm','plain',NULL,0,NULL,1,'ann','2026-12-31 07:40:25.090360',13,'cpu',19,'done',1,NULL,NULL,'a worker',NULL,'2026-12-31 07:40:25.090768','2026-12-31 07:40:28.935264','2026-12-31 07:40:28.951375','{"output":"[[0. 1.]\n [0. 1.]]\n","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[4],"[[0. 1.]\n [0. 1.]]\n"]],"packages":[],"crashed":false,"missed_errors":false,"memory_mb":4096,"seconds":2.324,"silent_seconds":0.328,"starved_seconds":0.9,"idle_seconds":0.0,"harness":2,"sandbox":"bubblewrap","library":"mxnet"}',NULL,NULL);
INSERT INTO "runs" VALUES('c577084ba045a8e4a647ed45573bf5f4cf36d57631f245751922eb6926fa1ffb','torch-2.14.1-cpu','95d255b4059c581c','cell','plain',NULL,0,NULL,1,NULL,'2026-12-31 07:40:30.502719',14,'cpu',12,'done',1,NULL,NULL,'a worker',NULL,'2026-12-31 07:40:30.504780','2026-12-31 07:40:30.794684','2026-12-31 07:40:35.922442','{"output":"[Several threads crashed at once, which ended the process before its frames were printed.]\n","exit_code":null,"signal":"SIGFPE","limit":null,"error":null,"lacks":null,"imported":true,"finished":false,"was_idle":false,"raised":[],"printed":[],"packages":[],"crashed":true,"missed_errors":false,"memory_mb":4096,"seconds":1.837,"silent_seconds":1.837,"starved_seconds":0.6,"idle_seconds":0.0,"harness":2,"sandbox":"bubblewrap","library":"pytorch"}',NULL,NULL);
INSERT INTO "runs" VALUES('581b0879181b14703468874a5e291d965daeb39b8e6f9555be5f4a04a89a7f58','torch-2.14.1-cpu','95d255b4059c581c','cell','plain',NULL,0,NULL,1,'the agent','2026-12-31 07:40:30.663852',15,'cpu',24,'done',1,NULL,NULL,'a worker',NULL,'2026-12-31 07:40:30.665103','2026-12-31 07:40:41.149185','2026-12-31 07:40:44.702403','{"output":"[Several threads crashed at once, which ended the process before its frames were printed.]\n","exit_code":null,"signal":"SIGFPE","limit":null,"error":null,"lacks":null,"imported":true,"finished":false,"was_idle":false,"raised":[],"printed":[],"packages":[],"crashed":true,"missed_errors":false,"memory_mb":4096,"seconds":1.313,"silent_seconds":1.313,"starved_seconds":0.2,"idle_seconds":0.0,"harness":2,"sandbox":"bubblewrap","library":"pytorch"}',NULL,NULL);
INSERT INTO "runs" VALUES('c577084ba045a8e4a647ed45573bf5f4cf36d57631f245751922eb6926fa1ffb','torch-2.14.1-cpu','95d255b4059c581c','diagnose','debugger',NULL,0,NULL,1,NULL,'2026-12-31 07:40:35.935173',16,'cpu',11,'done',1,NULL,NULL,'a worker',NULL,'2026-12-31 07:40:35.935520','2026-12-31 07:40:35.946367','2026-12-31 07:40:41.137481','{"output":"*** Aborted at 1798702840 (unix time) try \"date -d @1798702840\" if you are using GNU date ***\nPC: @                0x0 (unknown)\n*** SIGFPE (@0x7f7d90d9834e) received by PID 2 (TID 0x7f7da18ff740) from PID 18446744071844758350; stack trace: ***\n    @     0x7f7d87ed8197 google::(anonymous namespace)::FailureSignalHandler()\n    @     0x7f7da1940050 (unknown)\n    @     0x7f7d90d9834e _ZN3c1012function_refIFvPPcPKlllEE11callback_fnIZN2at18TensorIteratorBase15loop_2d_from_1dIZNS8_6native4AVX210cpu_kernelIZZZNSB_12_GLOBAL__N_1L16div_trunc_kernelERS9_ENKUlvE_clEvENKUlvE2_clEvEUlllE_EEvSF_OT_lbEUlS2_S4_lE_EEDaRKSJ_EUlS2_S4_llE_EEvlS2_S4_ll\n    @     0x7f7d89fa92c8 at::TensorIteratorBase::serial_for_each()\n    @     0x7f7d89fa97e8 at::TensorIteratorBase::for_each()\n    @     0x7f7d90e7f962 at::native::(anonymous namespace)::div_trunc_kernel()\n    @     0x7f7d8b8709ba at::(anonymous namespace)::wrapper_CPU_div_Tensor_mode()\n    @     0x7f7d8b870bdf c10::impl::wrap_kernel_functor_unboxed_<>::call()\n    @     0x7f7d8b0d3679 at::_ops::div_Tensor_mode::redispatch()\n    @     0x7f7d8e2075e7 torch::autograd::VariableType::(anonymous namespace)::div_Tensor_mode()\n    @     0x7f7d8e2081f2 c10::impl::wrap_kernel_functor_unboxed_<>::call()\n    @     0x7f7d8b18623e at::_ops::div_Tensor_mode::call()\n    @     0x7f7d9864406e torch::autograd::THPVariable_div()\n    @     0x55dba002ae28 cfunction_call\n    @     0x55db9fffa78e _PyObject_MakeTpCall.localalias\n    @     0x55dba0013042 _PyEval_EvalFrameDefault\n    @     0x55dba00d3279 PyEval_EvalCode\n    @     0x55dba00eeecb builtin_exec\n    @     0x55dba002396c cfunction_vectorcall_FASTCALL_KEYWORDS\n    @     0x55db9fffcb1e PyObject_Vectorcall\n    @     0x55dba000d1d1 _PyEval_EvalFrameDefault\n    @     0x55dba00d3279 PyEval_EvalCode\n    @     0x55dba0112012 run_eval_code_obj\n    @     0x55dba010ed3e run_mod\n    @     0x55dba010b48d _PyRun_File\n    @     0x55dba010ac71 _PyRun_SimpleFile\n    @     0x55dba010aa4c _PyRun_AnyFile\n    @     0x55dba0108ef5 Py_RunMain.localalias\n    @     0x55dba00c1085 Py_BytesMain\n    @     0x7f7da192b24a (unknown)\n    @     0x7f7da192b305 __libc_start_main\n    @     0x55dba00c03c0 (unknown)\n","exit_code":null,"signal":"SIGFPE","limit":null,"error":null,"lacks":null,"imported":true,"finished":false,"was_idle":false,"raised":[],"printed":[],"packages":[],"crashed":false,"missed_errors":false,"memory_mb":4096,"seconds":2.041,"silent_seconds":0.023,"starved_seconds":0.6,"idle_seconds":0.0,"harness":2,"sandbox":"bubblewrap","library":"pytorch"}',NULL,NULL);
INSERT INTO "runs" VALUES('581b0879181b14703468874a5e291d965daeb39b8e6f9555be5f4a04a89a7f58','torch-2.14.1-cpu','95d255b4059c581c','diagnose','debugger',NULL,0,NULL,1,'the agent','2026-12-31 07:40:44.722254',17,'cpu',24,'done',1,NULL,NULL,'a worker',NULL,'2026-12-31 07:40:44.722829','2026-12-31 07:40:44.738876','2026-12-31 07:40:51.090975','{"output":"*** Aborted at 1798702850 (unix time) try \"date -d @1798702850\" if you are using GNU date ***\nPC: @                0x0 (unknown)\n*** SIGFPE (@0x7f7bb199834e) received by PID 2 (TID 0x7f7bc2536740) from PID 18446744072394212174; stack trace: ***\n    @     0x7f7ba8f89197 google::(anonymous namespace)::FailureSignalHandler()\n    @     0x7f7bc2577050 (unknown)\n    @     0x7f7bb199834e _ZN3c1012function_refIFvPPcPKlllEE11callback_fnIZN2at18TensorIteratorBase15loop_2d_from_1dIZNS8_6native4AVX210cpu_kernelIZZZNSB_12_GLOBAL__N_1L16div_trunc_kernelERS9_ENKUlvE_clEvENKUlvE2_clEvEUlllE_EEvSF_OT_lbEUlS2_S4_lE_EEDaRKSJ_EUlS2_S4_llE_EEvlS2_S4_ll\n    @     0x7f7baaba92c8 at::TensorIteratorBase::serial_for_each()\n    @     0x7f7baaba97e8 at::TensorIteratorBase::for_each()\n    @     0x7f7bb1a7f962 at::native::(anonymous namespace)::div_trunc_kernel()\n    @     0x7f7bac4709ba at::(anonymous namespace)::wrapper_CPU_div_Tensor_mode()\n    @     0x7f7bac470bdf c10::impl::wrap_kernel_functor_unboxed_<>::call()\n    @     0x7f7babcd3679 at::_ops::div_Tensor_mode::redispatch()\n    @     0x7f7baee075e7 torch::autograd::VariableType::(anonymous namespace)::div_Tensor_mode()\n    @     0x7f7baee081f2 c10::impl::wrap_kernel_functor_unboxed_<>::call()\n    @     0x7f7babd8623e at::_ops::div_Tensor_mode::call()\n    @     0x7f7bb924406e torch::autograd::THPVariable_div()\n    @     0x56062c017e28 cfunction_call\n    @     0x56062bfe778e _PyObject_MakeTpCall.localalias\n    @     0x56062c000042 _PyEval_EvalFrameDefault\n    @     0x56062c0c0279 PyEval_EvalCode\n    @     0x56062c0dbecb builtin_exec\n    @     0x56062c01096c cfunction_vectorcall_FASTCALL_KEYWORDS\n    @     0x56062bfe9b1e PyObject_Vectorcall\n    @     0x56062bffa1d1 _PyEval_EvalFrameDefault\n    @     0x56062c0c0279 PyEval_EvalCode\n    @     0x56062c0ff012 run_eval_code_obj\n    @     0x56062c0fbd3e run_mod\n    @     0x56062c0f848d _PyRun_File\n    @     0x56062c0f7c71 _PyRun_SimpleFile\n    @     0x56062c0f7a4c _PyRun_AnyFile\n    @     0x56062c0f5ef5 Py_RunMain.localalias\n    @     0x56062c0ae085 Py_BytesMain\n    @     0x7f7bc256224a (unknown)\n    @     0x7f7bc2562305 __libc_start_main\n    @     0x56062c0ad3c0 (unknown)\n","exit_code":null,"signal":"SIGFPE","limit":null,"error":null,"lacks":null,"imported":true,"finished":false,"was_idle":false,"raised":[],"printed":[],"packages":[],"crashed":false,"missed_errors":false,"memory_mb":4096,"seconds":3.479,"silent_seconds":0.051,"starved_seconds":1.8,"idle_seconds":0.0,"harness":2,"sandbox":"bubblewrap","library":"pytorch"}',NULL,NULL);
INSERT INTO "runs" VALUES('7b6adb66f1638005388b8f610ce5c39b06545cc34a84d759127b68ab63f322c0','1.6.0-cpu',NULL,'cell','plain',NULL,0,NULL,1,'reporter','2026-12-31 07:40:52.748864',18,'cpu',20,'queued',0,NULL,NULL,NULL,NULL,'2026-12-31 07:40:52.749396',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "runs" VALUES('7b6adb66f1638005388b8f610ce5c39b06545cc34a84d759127b68ab63f322c0','1.5.1-cpu',NULL,'cell','plain',NULL,0,NULL,1,'reporter','2026-12-31 07:40:52.751261',19,'cpu',20,'queued',0,NULL,NULL,NULL,NULL,'2026-12-31 07:40:52.751505',NULL,NULL,NULL,NULL,NULL);
CREATE TABLE scripts (
	hash TEXT NOT NULL, 
	code TEXT NOT NULL, 
	env TEXT NOT NULL, 
	args TEXT NOT NULL, 
	approved_by TEXT, files TEXT DEFAULT '{}' NOT NULL, packages TEXT DEFAULT '[]' NOT NULL, 
	CONSTRAINT pk_scripts PRIMARY KEY (hash)
);
INSERT INTO "scripts" VALUES('780926afcb6abe6f4b20c7841d99f4e923c4d644194074098db611aac01cc534','import mxnet as mx
x = mx.nd.ones((2, 3), dtype=''float16'')
y = mx.nd.topk(x, k=2)
print(y.asnumpy())
','{}','[]',NULL,'{}','[]');
INSERT INTO "scripts" VALUES('9ceac4350389aa0211b36cc5659571d8ea7a2e96ff1c84bec0093823b39e1ba2','import mxnet as mx
print(''the sum is'', mx.nd.ones(3).sum().asscalar())
print(''a first try'')
','{}','[]','the API token''s holder','{}','[]');
INSERT INTO "scripts" VALUES('f80dcdfeb70bc6bcddd31b65fbc3e30f2712fd6c56f7f5c70986dbd0caf88208','import mxnet as mx
print(''the sum is'', mx.nd.ones(3).sum().asscalar())
','{"OMP_NUM_THREADS":"1"}','["-v"]','the API token''s holder','{}','[]');
INSERT INTO "scripts" VALUES('c577084ba045a8e4a647ed45573bf5f4cf36d57631f245751922eb6926fa1ffb','import torch
torch.div(torch.tensor([-2**63]), torch.tensor([-1]), rounding_mode=''trunc'')
','{}','[]','the API token''s holder','{"data.bin":"ecdee2eabad4a4855d22d65980639dd0084f329264dcec204141da0efa928f15"}','[]');
INSERT INTO "scripts" VALUES('581b0879181b14703468874a5e291d965daeb39b8e6f9555be5f4a04a89a7f58','import torch
torch.div(torch.tensor([-2**63]), torch.tensor([-1]), rounding_mode=''trunc'')
# tried
','{}','[]',NULL,'{}','[]');
INSERT INTO "scripts" VALUES('7b6adb66f1638005388b8f610ce5c39b06545cc34a84d759127b68ab63f322c0','import numpy as np
import mxnet as mx
empty = mx.nd.array(np.zeros((0, 6, 2)))
mx.nd.LeakyReLU(empty, slope=0.1)
mx.nd.waitall()
','{}','[]',NULL,'{}','[]');
CREATE TABLE sign_ins (
	digest TEXT NOT NULL, 
	login TEXT, 
	github_id BIGINT, 
	ends_at DATETIME NOT NULL, 
	CONSTRAINT pk_sign_ins PRIMARY KEY (digest)
);
CREATE TABLE suspects (
	"key" TEXT NOT NULL, 
	found TEXT, 
	CONSTRAINT pk_suspects PRIMARY KEY ("key")
);
CREATE TABLE terms (
	term TEXT NOT NULL, 
	issue_id INTEGER NOT NULL, 
	is_key BOOLEAN NOT NULL, 
	CONSTRAINT pk_terms PRIMARY KEY (term, issue_id), 
	CONSTRAINT fk_terms_issue_id FOREIGN KEY(issue_id) REFERENCES issues (id)
)
 WITHOUT ROWID

;
INSERT INTO "terms" VALUES('=021b16ccd7001fedbda70f20',1,1);
INSERT INTO "terms" VALUES('=021b16ccd7001fedbda70f20',3,1);
INSERT INTO "terms" VALUES('=021b16ccd7001fedbda70f20',4,1);
INSERT INTO "terms" VALUES('=f63031b00810dc025a5f186d',1,1);
INSERT INTO "terms" VALUES('file ordering_op-inl.h',1,0);
INSERT INTO "terms" VALUES('file ordering_op-inl.h',3,0);
INSERT INTO "terms" VALUES('file ordering_op-inl.h',4,0);
INSERT INTO "terms" VALUES('file pooling.cc',2,0);
INSERT INTO "terms" VALUES('operator topk',1,0);
INSERT INTO "terms" VALUES('word does',1,0);
INSERT INTO "terms" VALUES('word does',3,0);
INSERT INTO "terms" VALUES('word does',4,0);
INSERT INTO "terms" VALUES('word float16',1,0);
INSERT INTO "terms" VALUES('word float16',3,0);
INSERT INTO "terms" VALUES('word float16',4,0);
INSERT INTO "terms" VALUES('word input',2,0);
INSERT INTO "terms" VALUES('word is',2,0);
INSERT INTO "terms" VALUES('word kernel',2,0);
INSERT INTO "terms" VALUES('word kernel_fits',2,0);
INSERT INTO "terms" VALUES('word not',1,0);
INSERT INTO "terms" VALUES('word not',3,0);
INSERT INTO "terms" VALUES('word not',4,0);
INSERT INTO "terms" VALUES('word operation',1,0);
INSERT INTO "terms" VALUES('word operation',3,0);
INSERT INTO "terms" VALUES('word operation',4,0);
INSERT INTO "terms" VALUES('word padded',2,0);
INSERT INTO "terms" VALUES('word support',1,0);
INSERT INTO "terms" VALUES('word support',3,0);
INSERT INTO "terms" VALUES('word support',4,0);
INSERT INTO "terms" VALUES('word than',2,0);
INSERT INTO "terms" VALUES('word the',2,0);
INSERT INTO "terms" VALUES('word this',1,0);
INSERT INTO "terms" VALUES('word this',3,0);
INSERT INTO "terms" VALUES('word this',4,0);
INSERT INTO "terms" VALUES('word wider',2,0);
CREATE TABLE trials (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	issue_id INTEGER NOT NULL, 
	kind VARCHAR(32) NOT NULL, 
	build_ids TEXT NOT NULL, 
	base_hash TEXT, 
	author TEXT, 
	note TEXT, 
	rejected_by TEXT, 
	is_active BOOLEAN NOT NULL, 
	created_at DATETIME NOT NULL, 
	script_hash TEXT NOT NULL, 
	expected TEXT, 
	wrong_result TEXT, 
	right_result TEXT, 
	CONSTRAINT fk_trials_issue_id FOREIGN KEY(issue_id) REFERENCES issues (id), 
	CONSTRAINT fk_trials_script_hash FOREIGN KEY(script_hash) REFERENCES scripts (hash)
);
INSERT INTO "trials" VALUES(1,6,'proposal','["torch-2.14.1-cpu"]',NULL,'the agent','It divides.',NULL,0,'2026-12-31 07:40:30.630245','581b0879181b14703468874a5e291d965daeb39b8e6f9555be5f4a04a89a7f58',NULL,NULL,NULL);
CREATE TABLE wheel_chunks (
	digest TEXT NOT NULL, 
	position INTEGER NOT NULL, 
	data BLOB NOT NULL, 
	CONSTRAINT pk_wheel_chunks PRIMARY KEY (digest, position)
);
INSERT INTO "wheel_chunks" VALUES('ecdee2eabad4a4855d22d65980639dd0084f329264dcec204141da0efa928f15',0,X'4F6E6C7920697473206279746573206D617474657220686572653A2000FF');
CREATE TABLE workers (
	name TEXT NOT NULL, 
	queues TEXT NOT NULL, 
	slots INTEGER NOT NULL, 
	host TEXT, 
	refusals TEXT NOT NULL, 
	problem TEXT, 
	alive_until DATETIME NOT NULL, 
	CONSTRAINT pk_workers PRIMARY KEY (name)
);
CREATE TABLE writes (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	issue_id INTEGER NOT NULL, 
	kind VARCHAR(32) NOT NULL, 
	comment TEXT NOT NULL, 
	names TEXT NOT NULL, 
	original_id INTEGER, 
	author TEXT NOT NULL, 
	nonce TEXT NOT NULL, 
	comment_id BIGINT, 
	known TEXT NOT NULL, 
	changed_after TEXT, 
	is_discarded BOOLEAN NOT NULL, 
	problem TEXT, 
	created_at DATETIME NOT NULL, 
	done_at DATETIME, 
	CONSTRAINT fk_writes_issue_id FOREIGN KEY(issue_id) REFERENCES issues (id), 
	CONSTRAINT fk_writes_original_id FOREIGN KEY(original_id) REFERENCES issues (id)
);
INSERT INTO "writes" VALUES(1,5,'label','Labelled.','["crash"]',NULL,'the API token''s holder','e84fa6cf5fa28513',1010,'{"severity":0,"digests":["200a66eb4c82","f6d938504cdd"]}',NULL,0,NULL,'2026-12-31 07:40:51.955011','2026-12-31 07:40:52.169405');
CREATE INDEX ix_deliveries_received_at ON deliveries (received_at);
CREATE INDEX ix_deliveries_repository_github_id_number ON deliveries (repository_github_id, number);
CREATE INDEX ix_jobs_kind_subject ON jobs (kind, subject);
CREATE INDEX ix_jobs_state_queue_priority_id ON jobs (state, queue, priority, id);
CREATE INDEX ix_actions_issue_id ON actions (issue_id);
CREATE INDEX ix_candidates_script_hash ON candidates (script_hash);
CREATE INDEX ix_cells_settled_build_id_issue_id ON cells (settled, build_id, issue_id);
CREATE INDEX ix_cells_verdict_issue_id ON cells (verdict, issue_id);
CREATE INDEX ix_clusters_anchor_id ON clusters (anchor_id);
CREATE INDEX ix_comments_issue_id ON comments (issue_id);
CREATE INDEX ix_events_issue_id ON events (issue_id);
CREATE INDEX ix_labels_issue_id ON labels (issue_id);
CREATE INDEX ix_reruns_issue_id ON reruns (issue_id);
CREATE INDEX ix_terms_issue_id ON terms (issue_id);
CREATE INDEX ix_choices_cluster_id ON choices (cluster_id);
CREATE INDEX ix_chosen_issue_id ON chosen (issue_id);
CREATE TRIGGER documents_inserted AFTER INSERT ON documents BEGIN INSERT INTO documents_index (rowid, words) VALUES (new.issue_id, new.words); END;
CREATE TRIGGER documents_updated AFTER UPDATE ON documents BEGIN INSERT INTO documents_index (documents_index, rowid, words) VALUES ('delete', old.issue_id, old.words); INSERT INTO documents_index (rowid, words) VALUES (new.issue_id, new.words); END;
CREATE TRIGGER documents_deleted AFTER DELETE ON documents BEGIN INSERT INTO documents_index (documents_index, rowid, words) VALUES ('delete', old.issue_id, old.words); END;
CREATE INDEX ix_runs_script_hash ON runs (script_hash);
CREATE INDEX ix_runs_state_queue_priority_id ON runs (state, queue, priority, id);
CREATE INDEX ix_runs_build_id ON runs (build_id);
CREATE INDEX ix_runs_author_admitted_at ON runs (author, admitted_at);
CREATE INDEX ix_runs_started_at ON runs (started_at);
CREATE INDEX ix_issues_is_read ON issues (is_read);
CREATE INDEX ix_issues_operator ON issues (operator);
CREATE INDEX ix_issues_comments_are_due ON issues (comments_are_due);
CREATE INDEX ix_issues_digest ON issues (digest);
CREATE INDEX ix_issues_is_stale ON issues (is_stale);
CREATE INDEX ix_issues_rules_version ON issues (rules_version);
CREATE INDEX ix_issues_changed_at ON issues (changed_at);
CREATE INDEX ix_issues_clusters ON issues (cluster_id, state, repository_id, is_public, created_at, id);
CREATE INDEX ix_issues_is_clustered ON issues (is_clustered);
CREATE INDEX ix_issues_kind ON issues (kind);
CREATE INDEX ix_revisions_issue_id ON revisions (issue_id);
CREATE INDEX ix_revisions_script_hash ON revisions (script_hash);
CREATE INDEX ix_requests_run_id ON requests (run_id);
CREATE INDEX ix_requests_trial_id ON requests (trial_id);
CREATE INDEX ix_issues_library ON issues (library);
CREATE INDEX ix_trials_issue_id ON trials (issue_id);
CREATE INDEX ix_trials_kind ON trials (kind);
CREATE INDEX ix_trials_script_hash ON trials (script_hash);
CREATE INDEX ix_minimizations_issue_id ON minimizations (issue_id);
CREATE INDEX ix_issues_dates ON issues (created_at, id, state, status, regression, only_backend, flaky, is_waiting, decision, return_cause, repository_id, is_public, is_dated);
CREATE INDEX ix_issues_views ON issues (state, status, regression, only_backend, flaky, is_waiting, decision, return_cause, repository_id, is_public, created_at, changed_at, id, signal, cluster_id);
CREATE INDEX ix_decisions_created_at ON decisions (created_at);
CREATE INDEX ix_decisions_issue_id ON decisions (issue_id);
CREATE INDEX ix_writes_issue_id ON writes (issue_id);
CREATE INDEX ix_comparisons_issue_id ON comparisons (issue_id);
PRAGMA writable_schema=OFF;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('runs',19);
INSERT INTO "sqlite_sequence" VALUES('revisions',5);
INSERT INTO "sqlite_sequence" VALUES('deliveries',8);
INSERT INTO "sqlite_sequence" VALUES('jobs',18);
INSERT INTO "sqlite_sequence" VALUES('trials',1);
INSERT INTO "sqlite_sequence" VALUES('decisions',2);
INSERT INTO "sqlite_sequence" VALUES('writes',1);
COMMIT;
