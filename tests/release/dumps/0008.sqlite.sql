BEGIN TRANSACTION;
CREATE TABLE actions (
	id INTEGER NOT NULL, 
	issue_id INTEGER, 
	actor TEXT NOT NULL, 
	description TEXT NOT NULL, 
	created_at DATETIME NOT NULL, note TEXT, 
	CONSTRAINT pk_actions PRIMARY KEY (id), 
	CONSTRAINT fk_actions_issue_id FOREIGN KEY(issue_id) REFERENCES issues (id)
);
INSERT INTO "actions" VALUES(1,NULL,'the API token''s holder','split cluster 2','2027-01-03 03:18:14.055547',NULL);
INSERT INTO "actions" VALUES(2,1,'the API token''s holder','merged another cluster into its own','2027-01-03 03:18:14.098354',NULL);
INSERT INTO "actions" VALUES(3,NULL,'the API token''s holder','renamed cluster 1','2027-01-03 03:18:14.125678',NULL);
INSERT INTO "actions" VALUES(4,2,'the API token''s holder','marked it as a question or request','2027-01-03 03:18:14.144773','The kernel is too wide');
INSERT INTO "actions" VALUES(5,6,'the agent','proposed a script','2027-01-03 03:18:14.368291',NULL);
INSERT INTO "actions" VALUES(6,5,'the API token''s holder','chose to label it on GitHub','2027-01-03 03:18:18.726647',NULL);
INSERT INTO "actions" VALUES(7,7,'the API token''s holder','dismissed a claim from the description','2027-01-03 03:18:19.076798',NULL);
INSERT INTO "actions" VALUES(8,4,'the API token''s holder','asked the model for a script','2027-01-03 03:18:19.111664',NULL);
INSERT INTO "actions" VALUES(9,3,'the agent','proposed a script','2027-01-03 03:18:20.569882',NULL);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0008');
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
INSERT INTO "builds" VALUES('my-fix','1.9.1','cpu','mxnet-1.9.1-py3-none-linux_x86_64.whl','ecdee2eabad4a4855d22d65980639dd0084f329264dcec204141da0efa928f15','2027-01-03 03:18:14.186596','mxnet');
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
INSERT INTO "candidates" VALUES(8,'7b6adb66f1638005388b8f610ce5c39b06545cc34a84d759127b68ab63f322c0');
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
INSERT INTO "cells" VALUES(8,'1.5.1-cpu','queued',NULL,0,0,NULL);
INSERT INTO "cells" VALUES(8,'1.6.0-cpu','queued',NULL,0,0,NULL);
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
INSERT INTO "choices" VALUES(1,'split',2,NULL,'the API token''s holder','2027-01-03 03:18:14.044780',NULL,NULL);
INSERT INTO "choices" VALUES(2,'merge',2,NULL,'the API token''s holder','2027-01-03 03:18:14.087058',NULL,NULL);
INSERT INTO "choices" VALUES(3,'rename',1,'Half floats','the API token''s holder','2027-01-03 03:18:14.115090',NULL,NULL);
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
INSERT INTO "chosen" VALUES(3,2,0,0);
INSERT INTO "chosen" VALUES(3,3,0,0);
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
INSERT INTO "clusters" VALUES(5,7,NULL,NULL);
CREATE TABLE comments (
	id INTEGER NOT NULL, 
	issue_id INTEGER NOT NULL, 
	github_id BIGINT, 
	author TEXT, 
	body TEXT NOT NULL, 
	created_at DATETIME, 
	updated_at DATETIME, 
	is_deleted BOOLEAN NOT NULL, is_hidden BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_comments PRIMARY KEY (id), 
	CONSTRAINT fk_comments_issue_id FOREIGN KEY(issue_id) REFERENCES issues (id)
);
INSERT INTO "comments" VALUES(1,1,1003,'bob','It''s the same here; 100%.','2027-01-03 03:13:11.000000','2027-01-03 03:13:11.000000',0,0);
INSERT INTO "comments" VALUES(2,5,1010,'crashgrid-bot','<!-- crashgrid b0060c2c4739dac2 -->
Labelled.','2027-01-03 03:13:18.000000','2027-01-03 03:13:18.000000',0,0);
CREATE TABLE commit_ranges (
	older TEXT NOT NULL, 
	newer TEXT NOT NULL, 
	found TEXT NOT NULL, 
	CONSTRAINT pk_commit_ranges PRIMARY KEY (older, newer)
);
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
INSERT INTO "comparisons" VALUES('1.5.1-cpu',1,'1.6.0-cpu',1,'broke','passed','reproduced','It was compared.','2027-01-03 03:18:18.785511');
CREATE TABLE "decisions" (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	issue_id INTEGER NOT NULL, 
	decision VARCHAR(32), 
	note TEXT, 
	original_id INTEGER, 
	author TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	undone_by TEXT, 
	undone_at DATETIME, 
	known TEXT NOT NULL, 
	return_cause VARCHAR(32), 
	returned_at DATETIME, 
	CONSTRAINT fk_decisions_issue_id FOREIGN KEY(issue_id) REFERENCES issues (id), 
	CONSTRAINT fk_decisions_original_id FOREIGN KEY(original_id) REFERENCES issues (id)
);
INSERT INTO "decisions" VALUES(1,5,'confirmed','For the next release',NULL,'the API token''s holder','2027-01-03 03:18:18.658499',NULL,NULL,'{"severity":0,"digests":["f6d938504cdd","200a66eb4c82"],"recomputed_at":null}',NULL,NULL);
INSERT INTO "decisions" VALUES(2,6,'duplicate',NULL,5,'the API token''s holder','2027-01-03 03:18:18.687474',NULL,NULL,'{"severity":0,"digests":["f6d938504cdd"],"recomputed_at":null}',NULL,NULL);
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
INSERT INTO "deliveries" VALUES(1,'f981850d-8b96-4c0d-8827-ee8f4bb1139d','issues','opened','acme/nets',1001,1,'{"action": "opened", "issue": {"id": 1002, "number": 1, "title": "Zebra \u00e9", "body": "It crashes.\n\n```python\nimport mxnet as mx\nx = mx.nd.ones((2, 3), dtype=''float16'')\ny = mx.nd.topk(x, k=2)\nprint(y.asnumpy())\n```\n\n```\nmxnet.base.MXNetError: [21:32:08] src/operator/tensor/./ordering_op-inl.h:535: This operation does not support float16\n```\n", "user": {"id": 3877663347, "login": "ann", "type": "User", "html_url": "https://github.com/ann"}, "state": "open", "locked": false, "labels": [], "assignees": [], "comments": 0, "author_association": "NONE", "created_at": "2019-11-30T23:55:03Z", "updated_at": "2027-01-03T03:13:10Z", "url": "https://api.github.com/repos/acme/nets/issues/1", "html_url": "https://github.com/acme/nets/issues/1"}, "repository": {"id": 1001, "name": "nets", "full_name": "acme/nets", "owner": {"id": 96778814, "login": "acme", "type": "User", "html_url": "https://github.com/acme"}, "private": false, "archived": false, "updated_at": "2027-01-03T03:13:09Z"}, "sender": {"id": 3877663347, "login": "ann", "type": "User", "html_url": "https://github.com/ann"}}','handled','2027-01-03 03:18:09.250300');
INSERT INTO "deliveries" VALUES(2,'bbeef53e-b30b-4c30-bbf5-1e7a4385e720','issue_comment','created','acme/nets',1001,1,'{"action": "created", "issue": {"id": 1002, "number": 1, "title": "Zebra \u00e9", "body": "It crashes.\n\n```python\nimport mxnet as mx\nx = mx.nd.ones((2, 3), dtype=''float16'')\ny = mx.nd.topk(x, k=2)\nprint(y.asnumpy())\n```\n\n```\nmxnet.base.MXNetError: [21:32:08] src/operator/tensor/./ordering_op-inl.h:535: This operation does not support float16\n```\n", "user": {"id": 3877663347, "login": "ann", "type": "User", "html_url": "https://github.com/ann"}, "state": "open", "locked": false, "labels": [], "assignees": [], "comments": 1, "author_association": "NONE", "created_at": "2019-11-30T23:55:03Z", "updated_at": "2027-01-03T03:13:11Z", "url": "https://api.github.com/repos/acme/nets/issues/1", "html_url": "https://github.com/acme/nets/issues/1"}, "repository": {"id": 1001, "name": "nets", "full_name": "acme/nets", "owner": {"id": 96778814, "login": "acme", "type": "User", "html_url": "https://github.com/acme"}, "private": false, "archived": false, "updated_at": "2027-01-03T03:13:09Z"}, "sender": {"id": 3877663347, "login": "ann", "type": "User", "html_url": "https://github.com/ann"}, "comment": {"id": 1003, "body": "It''s the same here; 100%.", "user": {"id": 4123767104, "login": "bob", "type": "User", "html_url": "https://github.com/bob"}, "author_association": "NONE", "minimized": null, "created_at": "2027-01-03T03:13:11Z", "updated_at": "2027-01-03T03:13:11Z", "url": "https://api.github.com/repos/acme/nets/issues/comments/1003", "html_url": "https://github.com/acme/nets/issues/1#issuecomment-1003", "issue_url": "https://api.github.com/repos/acme/nets/issues/1"}}','handled','2027-01-03 03:18:09.609990');
INSERT INTO "deliveries" VALUES(3,'1acdc7f7-4b50-4976-865c-ced8bf3dc4da','issues','opened','acme/nets',1001,2,'{"action": "opened", "issue": {"id": 1004, "number": 2, "title": "Crash 2", "body": "It crashes.\n\n```\nmxnet.base.MXNetError: [10:01:02] src/operator/nn/pooling.cc:145: Check failed: kernel_fits: the kernel is wider than the padded input\n```\n", "user": {"id": 1993793778, "login": "reporter", "type": "User", "html_url": "https://github.com/reporter"}, "state": "open", "locked": false, "labels": [], "assignees": [], "comments": 0, "author_association": "NONE", "created_at": "2019-11-30T23:55:05Z", "updated_at": "2027-01-03T03:13:12Z", "url": "https://api.github.com/repos/acme/nets/issues/2", "html_url": "https://github.com/acme/nets/issues/2"}, "repository": {"id": 1001, "name": "nets", "full_name": "acme/nets", "owner": {"id": 96778814, "login": "acme", "type": "User", "html_url": "https://github.com/acme"}, "private": false, "archived": false, "updated_at": "2027-01-03T03:13:09Z"}, "sender": {"id": 1993793778, "login": "reporter", "type": "User", "html_url": "https://github.com/reporter"}}','handled','2027-01-03 03:18:09.649750');
INSERT INTO "deliveries" VALUES(4,'c979d240-85af-467a-a020-4a08e5054944','issues','opened','acme/nets',1001,3,'{"action": "opened", "issue": {"id": 1005, "number": 3, "title": "Crash 3", "body": "It crashes.\n\n```\nmxnet.base.MXNetError: [21:32:08] src/operator/tensor/./ordering_op-inl.h:535: This operation does not support float16\n```\n", "user": {"id": 1993793778, "login": "reporter", "type": "User", "html_url": "https://github.com/reporter"}, "state": "open", "locked": false, "labels": [], "assignees": [], "comments": 0, "author_association": "NONE", "created_at": "2019-11-30T23:55:06Z", "updated_at": "2027-01-03T03:13:13Z", "url": "https://api.github.com/repos/acme/nets/issues/3", "html_url": "https://github.com/acme/nets/issues/3"}, "repository": {"id": 1001, "name": "nets", "full_name": "acme/nets", "owner": {"id": 96778814, "login": "acme", "type": "User", "html_url": "https://github.com/acme"}, "private": false, "archived": false, "updated_at": "2027-01-03T03:13:09Z"}, "sender": {"id": 1993793778, "login": "reporter", "type": "User", "html_url": "https://github.com/reporter"}}','handled','2027-01-03 03:18:09.683308');
INSERT INTO "deliveries" VALUES(5,'a478ad26-f680-4e00-aca3-b1abc0864a5d','issues','opened','acme/nets',1001,4,'{"action": "opened", "issue": {"id": 1006, "number": 4, "title": "Crash 4", "body": "It crashes.\n\n```\nmxnet.base.MXNetError: [21:32:08] src/operator/tensor/./ordering_op-inl.h:535: This operation does not support float16\n```\n", "user": {"id": 1993793778, "login": "reporter", "type": "User", "html_url": "https://github.com/reporter"}, "state": "open", "locked": false, "labels": [], "assignees": [], "comments": 0, "author_association": "NONE", "created_at": "2019-11-30T23:55:07Z", "updated_at": "2027-01-03T03:13:14Z", "url": "https://api.github.com/repos/acme/nets/issues/4", "html_url": "https://github.com/acme/nets/issues/4"}, "repository": {"id": 1001, "name": "nets", "full_name": "acme/nets", "owner": {"id": 96778814, "login": "acme", "type": "User", "html_url": "https://github.com/acme"}, "private": false, "archived": false, "updated_at": "2027-01-03T03:13:09Z"}, "sender": {"id": 1993793778, "login": "reporter", "type": "User", "html_url": "https://github.com/reporter"}}','handled','2027-01-03 03:18:09.711225');
INSERT INTO "deliveries" VALUES(6,'0779277a-356d-4c84-8269-a55e8e240736','issues','opened','pytorch/pytorch',1007,1,'{"action": "opened", "issue": {"id": 1008, "number": 1, "title": "Torch 1", "body": "It crashes.\n\n```\nSegmentation fault\n```\n", "user": {"id": 1993793778, "login": "reporter", "type": "User", "html_url": "https://github.com/reporter"}, "state": "open", "locked": false, "labels": [], "assignees": [], "comments": 0, "author_association": "NONE", "created_at": "2019-11-30T23:55:09Z", "updated_at": "2027-01-03T03:13:16Z", "url": "https://api.github.com/repos/pytorch/pytorch/issues/1", "html_url": "https://github.com/pytorch/pytorch/issues/1"}, "repository": {"id": 1007, "name": "pytorch", "full_name": "pytorch/pytorch", "owner": {"id": 1760730934, "login": "pytorch", "type": "User", "html_url": "https://github.com/pytorch"}, "private": false, "archived": false, "updated_at": "2027-01-03T03:13:15Z"}, "sender": {"id": 1993793778, "login": "reporter", "type": "User", "html_url": "https://github.com/reporter"}}','handled','2027-01-03 03:18:14.193223');
INSERT INTO "deliveries" VALUES(7,'1287be13-5716-4eaf-9e0c-93f1f2e849bd','issues','opened','pytorch/pytorch',1007,2,'{"action": "opened", "issue": {"id": 1009, "number": 2, "title": "Torch 2", "body": "It crashes.\n\n```\nSegmentation fault\n```\n", "user": {"id": 1993793778, "login": "reporter", "type": "User", "html_url": "https://github.com/reporter"}, "state": "open", "locked": false, "labels": [], "assignees": [], "comments": 0, "author_association": "NONE", "created_at": "2019-11-30T23:55:10Z", "updated_at": "2027-01-03T03:13:17Z", "url": "https://api.github.com/repos/pytorch/pytorch/issues/2", "html_url": "https://github.com/pytorch/pytorch/issues/2"}, "repository": {"id": 1007, "name": "pytorch", "full_name": "pytorch/pytorch", "owner": {"id": 1760730934, "login": "pytorch", "type": "User", "html_url": "https://github.com/pytorch"}, "private": false, "archived": false, "updated_at": "2027-01-03T03:13:15Z"}, "sender": {"id": 1993793778, "login": "reporter", "type": "User", "html_url": "https://github.com/reporter"}}','handled','2027-01-03 03:18:14.236804');
INSERT INTO "deliveries" VALUES(8,'49c3a965-085c-48d0-88c9-996ed7019067','issues','opened','acme/nets',1001,9,'{"action": "opened", "issue": {"id": 1011, "number": 9, "title": "Crash 9", "body": "It crashes.\n\n```\nmxnet.base.MXNetError: [11:12:13] src/io/image_io.cc:212: Check failed: stream.good(): record file ends before its index says\n```\n", "user": {"id": 1993793778, "login": "reporter", "type": "User", "html_url": "https://github.com/reporter"}, "state": "open", "locked": false, "labels": [], "assignees": [], "comments": 0, "author_association": "NONE", "created_at": "2019-11-30T23:55:13Z", "updated_at": "2027-01-03T03:13:20Z", "url": "https://api.github.com/repos/acme/nets/issues/9", "html_url": "https://github.com/acme/nets/issues/9"}, "repository": {"id": 1001, "name": "nets", "full_name": "acme/nets", "owner": {"id": 96778814, "login": "acme", "type": "User", "html_url": "https://github.com/acme"}, "private": false, "archived": false, "updated_at": "2027-01-03T03:13:09Z"}, "sender": {"id": 1993793778, "login": "reporter", "type": "User", "html_url": "https://github.com/reporter"}}','handled','2027-01-03 03:18:18.809814');
INSERT INTO "deliveries" VALUES(9,'6473278b-d400-44df-a274-cb3f033805d5','issues','opened','acme/nets',1001,5,'{"action": "opened", "issue": {"id": 1012, "number": 5, "title": "Crash 5", "body": "It crashes.\n\n```python\nimport numpy as np\nimport mxnet as mx\nempty = mx.nd.array(np.zeros((0, 6, 2)))\nmx.nd.LeakyReLU(empty, slope=0.1)\nmx.nd.waitall()\n```\n\n```\nFloating point exception (core dumped)\n```\n", "user": {"id": 1993793778, "login": "reporter", "type": "User", "html_url": "https://github.com/reporter"}, "state": "open", "locked": false, "labels": [], "assignees": [], "comments": 0, "author_association": "NONE", "created_at": "2019-11-30T23:55:14Z", "updated_at": "2027-01-03T03:13:21Z", "url": "https://api.github.com/repos/acme/nets/issues/5", "html_url": "https://github.com/acme/nets/issues/5"}, "repository": {"id": 1001, "name": "nets", "full_name": "acme/nets", "owner": {"id": 96778814, "login": "acme", "type": "User", "html_url": "https://github.com/acme"}, "private": false, "archived": false, "updated_at": "2027-01-03T03:13:09Z"}, "sender": {"id": 1993793778, "login": "reporter", "type": "User", "html_url": "https://github.com/reporter"}}','handled','2027-01-03 03:18:20.581719');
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
INSERT INTO "documents" VALUES(7,'crash 9 it crashes mxnet base mxneterror 11 12 13 src io image cc 212 check failed stream good record file ends before its index says net error');
INSERT INTO "documents" VALUES(8,'crash 5 sigfpe floating point exception core dumped it crashes python import numpy as np mxnet mx empty nd array zeros 0 6 2 leakyrelu slope 0·1 waitall leaky relu');
PRAGMA writable_schema=ON;
INSERT INTO sqlite_master(type,name,tbl_name,rootpage,sql)VALUES('table','documents_index','documents_index',0,'CREATE VIRTUAL TABLE documents_index USING fts5(words, content=documents, content_rowid=issue_id, tokenize=ascii, detail=none, columnsize=0)');
CREATE TABLE 'documents_index_config'(k PRIMARY KEY, v) WITHOUT ROWID;
INSERT INTO "documents_index_config" VALUES('version',4);
CREATE TABLE 'documents_index_data'(id INTEGER PRIMARY KEY, block BLOB);
INSERT INTO "documents_index_data" VALUES(1,X'088163');
INSERT INTO "documents_index_data" VALUES(10,X'0000000002091800091101010101010201010301010401010501010601010701010801010000');
INSERT INTO "documents_index_data" VALUES(137438953473,X'000000460230310500010763726173686573050001056661756C740500010269740500010C7365676D656E746174696F6E0500020669677365677605000105746F726368050004050B0906100A');
INSERT INTO "documents_index_data" VALUES(274877906945,X'00000077023031050101320501023633050107637261736865730501036469760501056661756C74050106696D706F7274050201740501046D6F6465050108726F756E64696E6705010C7365676D656E746174696F6E05020669677365677605010674656E736F720502046F72636805020472756E6305040404050A06080904070B0F090907');
INSERT INTO "documents_index_data" VALUES(412316860417,X'000000860230310500010132050001023633050001076372617368657305000103646976050001056661756C7405000106696D706F72740500020174050001046D6F646505000108726F756E64696E670500010C7365676D656E746174696F6E050002066967736567760500010674656E736F72050002046F7263680500020472756E630500040505060B07090A05080C100A0A08');
INSERT INTO "documents_index_data" VALUES(549755813889,X'0000007A023031050101320501023633050105637261736805060265730501036469760501056661756C74050106696D706F7274050201740501046D6F6465050108726F756E64696E6705010C7365676D656E746174696F6E05020669677365677605010674656E736F720502046F72636805020472756E630504040405080506080904070B0F090907');
INSERT INTO "documents_index_data" VALUES(687194767361,X'000000B4033031310702013207020133070103323132070101390701046261736507020565666F726507010263630702046865636B070204726173680706026573070104656E647307020472726F720701066661696C6564070203696C65070104676F6F64070105696D6167650702046E6465780702016F07020174070301730701056D786E65740706056572726F720701036E65740701067265636F7264070104736179730702027263070205747265616D0704050404060407080507070507070906070807040404080806090705');
INSERT INTO "documents_index_data" VALUES(824633720833,X'000000D0033031310700020132070002013307000103323132070001013907000104626173650700020565666F7265070001026363070002046865636B070002047261736807000602657307000104656E64730700020472726F72070001066661696C656407000203696C6507000104676F6F6407000105696D616765070002046E646578070002016F07000201740700030173070001056D786E6574070006056572726F72070001036E6574070001067265636F7264070001047361797307000202726307000205747265616D070004060505070508090608080608080A070809080505050909070A0806');
INSERT INTO "documents_index_data" VALUES(962072674305,X'000000B4033031310702013207020133070103323132070101390701046261736507020565666F726507010263630702046865636B070204726173680706026573070104656E647307020472726F720701066661696C6564070203696C65070104676F6F64070105696D6167650702046E6465780702016F07020174070301730701056D786E65740706056572726F720701036E65740701067265636F7264070104736179730702027263070205747265616D0704050404060407080507070507070906070807040404080806090705');
INSERT INTO "documents_index_data" VALUES(1099511627777,X'000000D0023030080203C2B731080101320801013508010136080105617272617908020173080104636F726508020472617368080602657308010664756D706564080105656D7074790802087863657074696F6E080108666C6F6174696E67080106696D706F7274080201740801056C65616B7908060472656C750801026D780803036E65740801026E6408020170080204756D7079080105706F696E740802057974686F6E08010472656C750801067369676670650802046C6F706508010777616974616C6C0801057A65726F7308040406040404080407070509080B0B09040807050605040708080709070A');
INSERT INTO "documents_index_data" VALUES(2336462209025,X'0000024E03303031020201320202013801020101013101040201300203013001020234350201013201010402013101020101013301010102013201020101013404010335333501020101026173010103056E756D70790103067363616C61720201046261736501010101010463616C6C010201630202046865636B010102066F6D7075746501020472617368020101060265730101010101010104646F65730102010204747970650101056572726F720101010101066661696C6564020303756C7405010207636F6D707574650102036974730202066C6F61743136010201010168010201020365726501010A696D70657261746976650104036F7274010102026E6C0102010303707574020304766F6B650107026F70010201730202017401010101010101016B01020565726E656C0201066D6F64756C6501020178010103036E65740101010106056572726F720101010101026E640101020265740101010102016E0202026F7401020101046F6E65730101020170010201030765726174696F6E01020107026F7201010101020772646572696E6701020101067061646465640202066F6F6C696E6702020472696E740101020375736801050866636F6D707574650102057974686F6E01010173010203616D6501020B65676D656E746174696F6E05010206696773656776050102027263010101010202756D02030570706F7274010201010674656E736F72010201020368616E0203016501010302697301020102036F706B01030372636805010105776964657202010178010101790101057A65627261010102C3A90104050406050404050606060604080608090A07040809090A09070B09070A060B06060D0707060705040904080905090B0608040708060C080C090908060B0804060F0A08050A0B060507060708040408');
CREATE TABLE 'documents_index_idx'(segid, term, pgno, PRIMARY KEY(segid, term)) WITHOUT ROWID;
INSERT INTO "documents_index_idx" VALUES(1,X'',2);
INSERT INTO "documents_index_idx" VALUES(2,X'',2);
INSERT INTO "documents_index_idx" VALUES(3,X'',2);
INSERT INTO "documents_index_idx" VALUES(4,X'',2);
INSERT INTO "documents_index_idx" VALUES(5,X'',2);
INSERT INTO "documents_index_idx" VALUES(6,X'',2);
INSERT INTO "documents_index_idx" VALUES(7,X'',2);
INSERT INTO "documents_index_idx" VALUES(8,X'',2);
INSERT INTO "documents_index_idx" VALUES(17,X'',2);
CREATE TABLE drafts (
	id INTEGER NOT NULL, 
	issue_id INTEGER NOT NULL, 
	text_digest TEXT NOT NULL, 
	asked_by TEXT, 
	model TEXT, 
	tokens INTEGER NOT NULL, 
	failures INTEGER NOT NULL, 
	note TEXT, 
	due_at DATETIME, 
	answered_at DATETIME, 
	messages TEXT, 
	CONSTRAINT pk_drafts PRIMARY KEY (id), 
	CONSTRAINT fk_drafts_issue_id FOREIGN KEY(issue_id) REFERENCES issues (id)
);
INSERT INTO "drafts" VALUES(1,4,'4b0a59d80dadb26c94d9f296443de4f1a2c70bff4662dfc06d42fb6a3e9dde7a','the API token''s holder',NULL,0,0,NULL,'2027-01-03 03:18:19.108999',NULL,NULL);
CREATE TABLE events (
	id INTEGER NOT NULL, 
	issue_id INTEGER NOT NULL, 
	status VARCHAR(32), 
	text TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_events PRIMARY KEY (id), 
	CONSTRAINT fk_events_issue_id FOREIGN KEY(issue_id) REFERENCES issues (id)
);
INSERT INTO "events" VALUES(1,2,'no_script','A failure is reported, but there is no script. Ask the reporter for a complete script that shows it.','2027-01-03 03:18:09.665499');
INSERT INTO "events" VALUES(2,3,'no_script','A failure is reported, but there is no script. Ask the reporter for a complete script that shows it.','2027-01-03 03:18:09.696994');
INSERT INTO "events" VALUES(3,4,'no_script','A failure is reported, but there is no script. Ask the reporter for a complete script that shows it.','2027-01-03 03:18:09.725153');
INSERT INTO "events" VALUES(4,2,'not_reproduced','Not reproduced on 1.5.1-cpu and 1.6.0-cpu. 2.0.0b1 is newer, and was not judged.','2027-01-03 03:18:11.772937');
INSERT INTO "events" VALUES(5,1,'fixed','Fixed between 1.5.1 and 1.6.0. It passes on 1.6.0-cpu. 2.0.0b1 is newer, and was not judged.','2027-01-03 03:18:13.992185');
INSERT INTO "events" VALUES(6,2,'not_a_crash','It reads as a question, a request or a discussion. Kind corrected by the API token''s holder.','2027-01-03 03:18:14.167405');
INSERT INTO "events" VALUES(7,5,'no_script','A failure is reported, but there is no script. Ask the reporter for a complete script that shows it.','2027-01-03 03:18:14.221510');
INSERT INTO "events" VALUES(8,6,'no_script','A failure is reported, but there is no script. Ask the reporter for a complete script that shows it.','2027-01-03 03:18:14.251504');
INSERT INTO "events" VALUES(9,5,'blocked','It never ran to its end, and never failed as reported. torch-2.14.1-cpu: It failed in another way: SIGFPE. Ask the reporter for the exact script and version that failed.','2027-01-03 03:18:15.908749');
INSERT INTO "events" VALUES(10,7,'no_script','A failure is reported, but there is no script. Ask the reporter for a complete script that shows it.','2027-01-03 03:18:19.045827');
INSERT INTO "events" VALUES(11,7,'not_a_crash','A maintainer has dismissed every claim in it.','2027-01-03 03:18:19.084659');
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
	evidence TEXT NOT NULL, agent_approved_by TEXT, decision VARCHAR(32), return_cause VARCHAR(32), signal TEXT, introduced_by TEXT, resolved_by TEXT, dismissals TEXT DEFAULT '{}' NOT NULL, is_wrong_result BOOLEAN DEFAULT 0 NOT NULL, has_open_claim BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_issues PRIMARY KEY (id), 
	CONSTRAINT uq_issues_repository_id_number UNIQUE (repository_id, number), 
	CONSTRAINT fk_issues_repository_id FOREIGN KEY(repository_id) REFERENCES repositories (id)
);
INSERT INTO "issues" VALUES(1,1,1,NULL,'Zebra é',0,'ann','open','[]','[]','2019-11-30 23:55:03.000000','2027-01-03 03:13:11.000000',NULL,1,1,1,'["1.5.1-cpu","1.6.0-cpu"]',20,1,NULL,NULL,'7179cffaa510',NULL,'fixed','Fixed between 1.5.1 and 1.6.0. It passes on 1.6.0-cpu. 2.0.0b1 is newer, and was not judged.',0,NULL,0,0,'any','Fixed between 1.5.1 and 1.6.0. It passes on 1.6.0-cpu. 2.0.0b1 is newer, and was not judged.','open','2027-01-03 03:18:13.991666','ordering_op-inl.h · This operation does not support float16 · topk','topk',1,1,1,0,1,0,0,0,0,1,NULL,'[]','topk','mxnet','crash',NULL,'It crashes.

```python
import mxnet as mx
x = mx.nd.ones((2, 3), dtype=''float16'')
y = mx.nd.topk(x, k=2)
print(y.asnumpy())
```

```
mxnet.base.MXNetError: [21:32:08] src/operator/tensor/./ordering_op-inl.h:535: This operation does not support float16
```
','{"claims":[{"key":"ad9bb3d80a51","text":"This operation does not support float16","post":0,"version":"1.5.1","candidates":[{"script":{"code":"import mxnet as mx\nx = mx.nd.ones((2, 3), dtype=''float16'')\ny = mx.nd.topk(x, k=2)\nprint(y.asnumpy())\n","env":{},"args":[],"files":{},"packages":[]},"origin":{"kind":"code_block","posts":[0]},"repairs":[],"requirements":[],"doubt":null,"part":0,"is_contrast":false,"is_commenters":false,"adaptations":[],"avoided":[],"gpu_script":null}],"failure":{"kind":"check","message":"This operation does not support float16","signal":null,"exception":null,"file":"ordering_op-inl.h","line":535,"calls":[],"frames":[],"library":"mxnet","code":null,"subject":""},"names":[],"is_unread":false,"is_edited":false,"is_overridden":false,"typed":[],"is_dismissed":false}],"guesses":[],"quotes":[{"text":"Zebra é","side":"shown"},{"text":"It crashes.","side":"shown"},{"text":"mxnet.base.MXNetError: [21:32:08] src/operator/tensor/./ordering_op-inl.h:535: This operation does not support float16","side":"shown"}],"wanted_error":null,"may_want_error":false,"version":null,"first_version":"1.5.1","aborts":false,"kind":"crash","has_evidence":true,"clues":[{"kind":"crash","source":"failure","words":"This operation does not support float16","weight":100.0},{"kind":"crash","source":"prose","words":"crashes","weight":2.5}],"has_prose":true,"may_be_wrong_result":false,"is_surely_wrong_result":false,"environment":{"versions":{},"blamed":null,"threads":null},"requirements":[],"blocks":[{"post":0,"position":1,"first_line":"x = mx.nd.ones((2, 3), dtype=''float16'')","doubt":null,"detail":"","part":0},{"post":0,"position":2,"first_line":"mxnet.base.MXNetError: [21:32:08] src/operator/tensor/./ordering_op-inl.h:535: T","doubt":"failure","detail":"","part":null}],"needed_change":null,"unusable":null,"draft":null,"fault":null,"library":"mxnet","unedited":null}','{"kind":"check","message":"This operation does not support float16","signal":null,"exception":null,"file":"ordering_op-inl.h","line":551,"calls":[{"file":"/opt/site-packages/mxnet/base.py","line":253,"function":"check_call","code":"raise MXNetError(py_str(_LIB.MXGetLastError()))"},{"file":"/opt/site-packages/mxnet/_ctypes/ndarray.py","line":92,"function":"_imperative_invoke","code":"ctypes.byref(out_stypes)))"},{"file":"<string>","line":80,"function":"topk","code":""},{"file":"script.py","line":3,"function":"<module>","code":"y = mx.nd.topk(x, k=2)"}],"frames":["mxnet::imperative::PushFCompute","mxnet::imperative::PushFCompute","mxnet::Imperative::InvokeOp","mxnet::Imperative::Invoke"],"library":"mxnet","code":null,"subject":""}','{"keys":["script 780926afcb6abe6f4b20c7841d99f4e923c4d644194074098db611aac01cc534","check ordering_op this operation does not support float16"],"operator":"topk","reproduces_on":["1.5.1-cpu"],"passes_on":["1.6.0-cpu"],"is_vague":false,"stage":null,"wrong_in":[]}',NULL,NULL,NULL,NULL,NULL,NULL,'{}',0,0);
INSERT INTO "issues" VALUES(2,1,2,NULL,'Crash 2',0,'reporter','open','[]','[]','2019-11-30 23:55:05.000000','2027-01-03 03:13:12.000000',NULL,1,1,1,'[]',12,3,3,NULL,'7179cffaa510',NULL,'not_a_crash','It reads as a question, a request or a discussion. Kind corrected by the API token''s holder.',0,NULL,0,0,'any','It reads as a question, a request or a discussion. Kind corrected by the API token''s holder.','open','2027-01-03 03:18:14.166655','pooling.cc · Check failed: kernel_fits: the kernel is wider than the padded input',NULL,1,1,1,0,1,0,0,0,0,0,NULL,'[]',NULL,'mxnet','none','{"kind":"none","note":"The kernel is too wide","author":"the API token''s holder"}','It crashes.

```
mxnet.base.MXNetError: [10:01:02] src/operator/nn/pooling.cc:145: Check failed: kernel_fits: the kernel is wider than the padded input
```
','{"claims":[{"key":"4ed355517641","text":"Check failed: kernel_fits: the kernel is wider than the padded input","post":0,"version":"1.5.1","candidates":[{"script":{"code":"import mxnet as mx\nprint(''the sum is'', mx.nd.ones(3).sum().asscalar())\n","env":{"OMP_NUM_THREADS":"1"},"args":["-v"],"files":{},"packages":[]},"origin":{"kind":"edit","posts":[]},"repairs":[],"requirements":[],"doubt":null,"part":-1,"is_contrast":false,"is_commenters":false,"adaptations":[],"avoided":[],"gpu_script":null}],"failure":{"kind":"check","message":"Check failed: kernel_fits: the kernel is wider than the padded input","signal":null,"exception":null,"file":"pooling.cc","line":145,"calls":[],"frames":[],"library":"mxnet","code":null,"subject":""},"names":[],"is_unread":false,"is_edited":true,"is_overridden":false,"typed":[],"is_dismissed":false}],"guesses":[],"quotes":[{"text":"Crash 2","side":"shown"}],"wanted_error":null,"may_want_error":false,"version":null,"first_version":"1.5.1","aborts":false,"kind":"none","has_evidence":false,"clues":[{"kind":"crash","source":"failure","words":"Check failed: kernel_fits: the kernel is wider than the padded input","weight":100.0},{"kind":"crash","source":"title","words":"Crash","weight":5.0},{"kind":"crash","source":"prose","words":"crashes","weight":2.5}],"has_prose":true,"may_be_wrong_result":false,"is_surely_wrong_result":false,"environment":{"versions":{},"blamed":null,"threads":null},"requirements":[],"blocks":[{"post":0,"position":1,"first_line":"mxnet.base.MXNetError: [10:01:02] src/operator/nn/pooling.cc:145: Check failed: ","doubt":"failure","detail":"","part":null}],"needed_change":null,"unusable":null,"draft":null,"fault":null,"library":"mxnet","unedited":{"claims":[{"key":"4ed355517641","text":"Check failed: kernel_fits: the kernel is wider than the padded input","post":0,"version":"1.5.1","candidates":[],"failure":{"kind":"check","message":"Check failed: kernel_fits: the kernel is wider than the padded input","signal":null,"exception":null,"file":"pooling.cc","line":145,"calls":[],"frames":[],"library":"mxnet","code":null,"subject":""},"names":[],"is_unread":false,"is_edited":false,"is_overridden":false,"typed":[],"is_dismissed":false}],"guesses":[],"quotes":[{"text":"Crash 2","side":"shown"}],"wanted_error":null,"may_want_error":false,"version":null,"first_version":"1.5.1","aborts":false,"kind":"crash","has_evidence":false,"clues":[{"kind":"crash","source":"failure","words":"Check failed: kernel_fits: the kernel is wider than the padded input","weight":100.0},{"kind":"crash","source":"title","words":"Crash","weight":5.0},{"kind":"crash","source":"prose","words":"crashes","weight":2.5}],"has_prose":true,"may_be_wrong_result":false,"is_surely_wrong_result":false,"environment":{"versions":{},"blamed":null,"threads":null},"requirements":[],"blocks":[{"post":0,"position":1,"first_line":"mxnet.base.MXNetError: [10:01:02] src/operator/nn/pooling.cc:145: Check failed: ","doubt":"failure","detail":"","part":null}],"needed_change":null,"unusable":null,"draft":null,"fault":null,"library":"mxnet","unedited":null}}','{"kind":"check","message":"Check failed: kernel_fits: the kernel is wider than the padded input","signal":null,"exception":null,"file":"pooling.cc","line":145,"calls":[],"frames":[],"library":"mxnet","code":null,"subject":""}','{"keys":[],"operator":null,"reproduces_on":[],"passes_on":[],"is_vague":false,"stage":null,"wrong_in":[]}',NULL,NULL,NULL,NULL,NULL,NULL,'{}',0,0);
INSERT INTO "issues" VALUES(3,1,3,NULL,'Crash 3',0,'reporter','open','[]','[]','2019-11-30 23:55:06.000000','2027-01-03 03:13:13.000000',NULL,1,1,1,'[]',20,NULL,NULL,NULL,'7179cffaa510',NULL,'no_script','A failure is reported, but there is no script. Ask the reporter for a complete script that shows it.',0,NULL,0,0,NULL,'A failure is reported, but there is no script. Ask the reporter for a complete script that shows it.','open','2027-01-03 03:18:09.696614','ordering_op-inl.h · This operation does not support float16',NULL,1,1,1,0,1,0,0,0,0,0,NULL,'[]',NULL,'mxnet','crash',NULL,'It crashes.

```
mxnet.base.MXNetError: [21:32:08] src/operator/tensor/./ordering_op-inl.h:535: This operation does not support float16
```
','{"claims":[{"key":"abd4891e3449","text":"This operation does not support float16","post":0,"version":"1.5.1","candidates":[],"failure":{"kind":"check","message":"This operation does not support float16","signal":null,"exception":null,"file":"ordering_op-inl.h","line":535,"calls":[],"frames":[],"library":"mxnet","code":null,"subject":""},"names":[],"is_unread":false,"is_edited":false,"is_overridden":false,"typed":[],"is_dismissed":false}],"guesses":[],"quotes":[{"text":"Crash 3","side":"shown"}],"wanted_error":null,"may_want_error":false,"version":null,"first_version":"1.5.1","aborts":false,"kind":"crash","has_evidence":false,"clues":[{"kind":"crash","source":"failure","words":"This operation does not support float16","weight":100.0},{"kind":"crash","source":"title","words":"Crash","weight":5.0},{"kind":"crash","source":"prose","words":"crashes","weight":2.5}],"has_prose":true,"may_be_wrong_result":false,"is_surely_wrong_result":false,"environment":{"versions":{},"blamed":null,"threads":null},"requirements":[],"blocks":[{"post":0,"position":1,"first_line":"mxnet.base.MXNetError: [21:32:08] src/operator/tensor/./ordering_op-inl.h:535: T","doubt":"failure","detail":"","part":null}],"needed_change":null,"unusable":null,"draft":null,"fault":null,"library":"mxnet","unedited":null}','{"kind":"check","message":"This operation does not support float16","signal":null,"exception":null,"file":"ordering_op-inl.h","line":535,"calls":[],"frames":[],"library":"mxnet","code":null,"subject":""}','{"keys":["check ordering_op this operation does not support float16"],"operator":null,"reproduces_on":[],"passes_on":[],"is_vague":true,"stage":null,"wrong_in":[]}',NULL,NULL,NULL,NULL,NULL,NULL,'{}',0,1);
INSERT INTO "issues" VALUES(4,1,4,NULL,'Crash 4',0,'reporter','open','[]','[]','2019-11-30 23:55:07.000000','2027-01-03 03:13:14.000000',NULL,1,1,1,'[]',20,NULL,NULL,NULL,'7179cffaa510',NULL,'no_script','A failure is reported, but there is no script. Ask the reporter for a complete script that shows it.',0,NULL,0,0,NULL,'A failure is reported, but there is no script. Ask the reporter for a complete script that shows it.','open','2027-01-03 03:18:09.724737','ordering_op-inl.h · This operation does not support float16',NULL,3,1,1,0,1,0,0,0,0,0,NULL,'[]',NULL,'mxnet','crash',NULL,'It crashes.

```
mxnet.base.MXNetError: [21:32:08] src/operator/tensor/./ordering_op-inl.h:535: This operation does not support float16
```
','{"claims":[{"key":"abd4891e3449","text":"This operation does not support float16","post":0,"version":"1.5.1","candidates":[],"failure":{"kind":"check","message":"This operation does not support float16","signal":null,"exception":null,"file":"ordering_op-inl.h","line":535,"calls":[],"frames":[],"library":"mxnet","code":null,"subject":""},"names":[],"is_unread":false,"is_edited":false,"is_overridden":false,"typed":[],"is_dismissed":false}],"guesses":[],"quotes":[{"text":"Crash 4","side":"shown"}],"wanted_error":null,"may_want_error":false,"version":null,"first_version":"1.5.1","aborts":false,"kind":"crash","has_evidence":false,"clues":[{"kind":"crash","source":"failure","words":"This operation does not support float16","weight":100.0},{"kind":"crash","source":"title","words":"Crash","weight":5.0},{"kind":"crash","source":"prose","words":"crashes","weight":2.5}],"has_prose":true,"may_be_wrong_result":false,"is_surely_wrong_result":false,"environment":{"versions":{},"blamed":null,"threads":null},"requirements":[],"blocks":[{"post":0,"position":1,"first_line":"mxnet.base.MXNetError: [21:32:08] src/operator/tensor/./ordering_op-inl.h:535: T","doubt":"failure","detail":"","part":null}],"needed_change":null,"unusable":null,"draft":null,"fault":null,"library":"mxnet","unedited":null}','{"kind":"check","message":"This operation does not support float16","signal":null,"exception":null,"file":"ordering_op-inl.h","line":535,"calls":[],"frames":[],"library":"mxnet","code":null,"subject":""}','{"keys":["check ordering_op this operation does not support float16"],"operator":null,"reproduces_on":[],"passes_on":[],"is_vague":true,"stage":null,"wrong_in":[]}',NULL,NULL,NULL,NULL,NULL,NULL,'{}',0,1);
INSERT INTO "issues" VALUES(5,2,1,NULL,'Torch 1',0,'reporter','open','["crash"]','[]','2019-11-30 23:55:09.000000','2027-01-03 03:13:19.000000',NULL,1,1,1,'["torch-2.14.1-cpu"]',12,4,4,NULL,'7179cffaa510',NULL,'blocked','It never ran to its end, and never failed as reported. torch-2.14.1-cpu: It failed in another way: SIGFPE. Ask the reporter for the exact script and version that failed.',0,NULL,0,0,'any','It never ran to its end, and never failed as reported. torch-2.14.1-cpu: It failed in another way: SIGFPE. Ask the reporter for the exact script and version that failed.','open','2027-01-03 03:18:15.908090','SIGSEGV',NULL,4,1,1,0,1,0,0,0,0,1,NULL,'[]',NULL,'pytorch','crash',NULL,'It crashes.

```
Segmentation fault
```
','{"claims":[{"key":"05625fc6e024","text":"SIGSEGV: Segmentation fault","post":0,"version":null,"candidates":[{"script":{"code":"import torch\ntorch.div(torch.tensor([-2**63]), torch.tensor([-1]), rounding_mode=''trunc'')\n","env":{},"args":[],"files":{"data.bin":"ecdee2eabad4a4855d22d65980639dd0084f329264dcec204141da0efa928f15"},"packages":[]},"origin":{"kind":"edit","posts":[]},"repairs":[],"requirements":[],"doubt":null,"part":-1,"is_contrast":false,"is_commenters":false,"adaptations":[],"avoided":[],"gpu_script":null}],"failure":{"kind":"signal","message":"Segmentation fault","signal":"SIGSEGV","exception":null,"file":null,"line":null,"calls":[],"frames":[],"library":"pytorch","code":null,"subject":""},"names":[],"is_unread":false,"is_edited":true,"is_overridden":false,"typed":[],"is_dismissed":false}],"guesses":[],"quotes":[{"text":"Torch 1","side":"shown"}],"wanted_error":null,"may_want_error":false,"version":null,"first_version":null,"aborts":false,"kind":"crash","has_evidence":false,"clues":[{"kind":"crash","source":"failure","words":"SIGSEGV: Segmentation fault","weight":100.0},{"kind":"crash","source":"label","words":"crash","weight":3.0},{"kind":"crash","source":"prose","words":"crashes","weight":2.5}],"has_prose":true,"may_be_wrong_result":false,"is_surely_wrong_result":false,"environment":{"versions":{},"blamed":null,"threads":null},"requirements":[],"blocks":[{"post":0,"position":1,"first_line":"Segmentation fault","doubt":"failure","detail":"","part":null}],"needed_change":null,"unusable":null,"draft":null,"fault":null,"library":"pytorch","unedited":{"claims":[{"key":"05625fc6e024","text":"SIGSEGV: Segmentation fault","post":0,"version":null,"candidates":[],"failure":{"kind":"signal","message":"Segmentation fault","signal":"SIGSEGV","exception":null,"file":null,"line":null,"calls":[],"frames":[],"library":"pytorch","code":null,"subject":""},"names":[],"is_unread":false,"is_edited":false,"is_overridden":false,"typed":[],"is_dismissed":false}],"guesses":[],"quotes":[{"text":"Torch 1","side":"shown"}],"wanted_error":null,"may_want_error":false,"version":null,"first_version":null,"aborts":false,"kind":"crash","has_evidence":false,"clues":[{"kind":"crash","source":"failure","words":"SIGSEGV: Segmentation fault","weight":100.0},{"kind":"crash","source":"label","words":"crash","weight":3.0},{"kind":"crash","source":"prose","words":"crashes","weight":2.5}],"has_prose":true,"may_be_wrong_result":false,"is_surely_wrong_result":false,"environment":{"versions":{},"blamed":null,"threads":null},"requirements":[],"blocks":[{"post":0,"position":1,"first_line":"Segmentation fault","doubt":"failure","detail":"","part":null}],"needed_change":null,"unusable":null,"draft":null,"fault":null,"library":"pytorch","unedited":null}}','{"kind":"signal","message":"","signal":"SIGSEGV","exception":null,"file":null,"line":null,"calls":[],"frames":[],"library":"pytorch","code":null,"subject":""}','{"keys":[],"operator":null,"reproduces_on":[],"passes_on":[],"is_vague":false,"stage":null,"wrong_in":[]}',NULL,'confirmed',NULL,'SIGFPE',NULL,NULL,'{}',0,1);
INSERT INTO "issues" VALUES(6,2,2,NULL,'Torch 2',0,'reporter','open','[]','[]','2019-11-30 23:55:10.000000','2027-01-03 03:13:17.000000',NULL,1,1,1,'[]',20,NULL,NULL,NULL,'7179cffaa510',NULL,'no_script','A failure is reported, but there is no script. Ask the reporter for a complete script that shows it.',0,NULL,0,0,NULL,'A failure is reported, but there is no script. Ask the reporter for a complete script that shows it.','open','2027-01-03 03:18:14.251037','SIGSEGV',NULL,4,1,1,0,1,0,0,0,0,0,NULL,'[]',NULL,'pytorch','crash',NULL,'It crashes.

```
Segmentation fault
```
','{"claims":[{"key":"05625fc6e024","text":"SIGSEGV: Segmentation fault","post":0,"version":null,"candidates":[],"failure":{"kind":"signal","message":"Segmentation fault","signal":"SIGSEGV","exception":null,"file":null,"line":null,"calls":[],"frames":[],"library":"pytorch","code":null,"subject":""},"names":[],"is_unread":false,"is_edited":false,"is_overridden":false,"typed":[],"is_dismissed":false}],"guesses":[],"quotes":[{"text":"Torch 2","side":"shown"}],"wanted_error":null,"may_want_error":false,"version":null,"first_version":null,"aborts":false,"kind":"crash","has_evidence":false,"clues":[{"kind":"crash","source":"failure","words":"SIGSEGV: Segmentation fault","weight":100.0},{"kind":"crash","source":"prose","words":"crashes","weight":2.5}],"has_prose":true,"may_be_wrong_result":false,"is_surely_wrong_result":false,"environment":{"versions":{},"blamed":null,"threads":null},"requirements":[],"blocks":[{"post":0,"position":1,"first_line":"Segmentation fault","doubt":"failure","detail":"","part":null}],"needed_change":null,"unusable":null,"draft":null,"fault":null,"library":"pytorch","unedited":null}','{"kind":"signal","message":"Segmentation fault","signal":"SIGSEGV","exception":null,"file":null,"line":null,"calls":[],"frames":[],"library":"pytorch","code":null,"subject":""}','{"keys":[],"operator":null,"reproduces_on":[],"passes_on":[],"is_vague":false,"stage":null,"wrong_in":[]}',NULL,'duplicate',NULL,'SIGSEGV',NULL,NULL,'{}',0,1);
INSERT INTO "issues" VALUES(7,1,9,NULL,'Crash 9',0,'reporter','open','[]','[]','2019-11-30 23:55:13.000000','2027-01-03 03:13:20.000000',NULL,1,1,1,'[]',12,NULL,NULL,NULL,'7179cffaa510',NULL,'not_a_crash','A maintainer has dismissed every claim in it.',0,NULL,0,0,NULL,'A maintainer has dismissed every claim in it.','open','2027-01-03 03:18:19.084327',NULL,NULL,NULL,1,1,0,1,0,0,0,0,0,NULL,'[]',NULL,'mxnet','crash',NULL,'It crashes.

```
mxnet.base.MXNetError: [11:12:13] src/io/image_io.cc:212: Check failed: stream.good(): record file ends before its index says
```
','{"claims":[{"key":"a16973f81e21","text":"Check failed: stream.good(): record file ends before its index says","post":0,"version":"1.5.1","candidates":[],"failure":{"kind":"check","message":"Check failed: stream.good(): record file ends before its index says","signal":null,"exception":null,"file":"image_io.cc","line":212,"calls":[],"frames":[],"library":"mxnet","code":null,"subject":""},"names":[],"is_unread":false,"is_edited":false,"is_overridden":false,"typed":[],"is_dismissed":true}],"guesses":[],"quotes":[{"text":"Crash 9","side":"shown"}],"wanted_error":null,"may_want_error":false,"version":null,"first_version":"1.5.1","aborts":false,"kind":"crash","has_evidence":false,"clues":[{"kind":"crash","source":"failure","words":"Check failed: stream.good(): record file ends before its index says","weight":100.0},{"kind":"crash","source":"title","words":"Crash","weight":5.0},{"kind":"crash","source":"prose","words":"crashes","weight":2.5}],"has_prose":true,"may_be_wrong_result":false,"is_surely_wrong_result":false,"environment":{"versions":{},"blamed":null,"threads":null},"requirements":[],"blocks":[{"post":0,"position":1,"first_line":"mxnet.base.MXNetError: [11:12:13] src/io/image_io.cc:212: Check failed: stream.g","doubt":"failure","detail":"","part":null}],"needed_change":null,"unusable":null,"draft":null,"fault":null,"library":"mxnet","unedited":null}',NULL,'{"keys":[],"operator":null,"reproduces_on":[],"passes_on":[],"is_vague":false,"stage":null,"wrong_in":[]}',NULL,NULL,NULL,NULL,NULL,NULL,'{"a16973f81e21":"the API token''s holder"}',0,0);
INSERT INTO "issues" VALUES(8,1,5,NULL,'Crash 5',0,'reporter','open','[]','[]','2019-11-30 23:55:14.000000','2027-01-03 03:13:21.000000',NULL,1,1,1,'["1.5.1-cpu","1.6.0-cpu"]',20,5,NULL,NULL,'7179cffaa510',NULL,'pending','It is being run (2 to go).',0,NULL,0,0,'any',NULL,'open','2027-01-03 03:18:20.607546','SIGFPE',NULL,NULL,1,1,0,1,0,0,0,0,0,NULL,'[]',NULL,'mxnet','crash',NULL,'It crashes.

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
','{"claims":[{"key":"7d99485a3128","text":"SIGFPE: Floating point exception (core dumped)","post":0,"version":"1.5.1","candidates":[{"script":{"code":"import numpy as np\nimport mxnet as mx\nempty = mx.nd.array(np.zeros((0, 6, 2)))\nmx.nd.LeakyReLU(empty, slope=0.1)\nmx.nd.waitall()\n","env":{},"args":[],"files":{},"packages":[]},"origin":{"kind":"code_block","posts":[0]},"repairs":[],"requirements":[],"doubt":null,"part":0,"is_contrast":false,"is_commenters":false,"adaptations":[],"avoided":[],"gpu_script":null}],"failure":{"kind":"signal","message":"Floating point exception (core dumped)","signal":"SIGFPE","exception":null,"file":null,"line":null,"calls":[],"frames":[],"library":"mxnet","code":null,"subject":""},"names":[],"is_unread":false,"is_edited":false,"is_overridden":false,"typed":[],"is_dismissed":false}],"guesses":[],"quotes":[{"text":"Crash 5","side":"shown"},{"text":"It crashes.","side":"shown"},{"text":"Floating point exception (core dumped)","side":"shown"}],"wanted_error":null,"may_want_error":false,"version":null,"first_version":"1.5.1","aborts":false,"kind":"crash","has_evidence":true,"clues":[{"kind":"crash","source":"failure","words":"SIGFPE: Floating point exception (core dumped)","weight":100.0},{"kind":"crash","source":"title","words":"Crash","weight":5.0},{"kind":"crash","source":"prose","words":"crashes","weight":2.5}],"has_prose":true,"may_be_wrong_result":false,"is_surely_wrong_result":false,"environment":{"versions":{},"blamed":null,"threads":null},"requirements":[],"blocks":[{"post":0,"position":1,"first_line":"empty = mx.nd.array(np.zeros((0, 6, 2)))","doubt":null,"detail":"","part":0},{"post":0,"position":2,"first_line":"Floating point exception (core dumped)","doubt":"failure","detail":"","part":null}],"needed_change":null,"unusable":null,"draft":null,"fault":null,"library":"mxnet","unedited":null}','{"kind":"signal","message":"Floating point exception (core dumped)","signal":"SIGFPE","exception":null,"file":null,"line":null,"calls":[],"frames":[],"library":"mxnet","code":null,"subject":""}','{"keys":[],"operator":null,"reproduces_on":[],"passes_on":[],"is_vague":false,"stage":null,"wrong_in":[]}',NULL,NULL,NULL,'SIGFPE',NULL,NULL,'{}',0,0);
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
CREATE TABLE libraries (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name TEXT NOT NULL, 
	record TEXT NOT NULL, 
	revision TEXT NOT NULL, 
	CONSTRAINT uq_libraries_name UNIQUE (name)
);
INSERT INTO "libraries" VALUES(1,'tally','{"settings":{"name":"tally","repositories":[],"module":null,"prelude":"x = 1","packages":[],"build":"","build_packages":[],"clone":null,"index":null,"nightly_index":null},"releases":[{"version":"1.0","date":"2025-02-01","python":"3.13","lacks":null,"dependencies":["numpy==2.2.2"],"file_url":null}],"contents":{"version":"1.0","module":"tally","repositories":[],"exports":{"tally":"total"},"other_modules":[],"sibling_modules":[],"has_native_code":false,"is_one_file":false},"checked_at":null,"problem":null,"is_removed":false}','95d56066547946ef');
CREATE TABLE "minimizations" (
	run_id INTEGER NOT NULL, 
	issue_id INTEGER NOT NULL, 
	failure TEXT, 
	control_id TEXT, 
	summary TEXT, 
	CONSTRAINT pk_minimizations PRIMARY KEY (run_id), 
	CONSTRAINT fk_minimizations_run_id FOREIGN KEY(run_id) REFERENCES runs (id) ON DELETE CASCADE, 
	CONSTRAINT fk_minimizations_issue_id FOREIGN KEY(issue_id) REFERENCES issues (id)
);
CREATE TABLE observations (
	run_id INTEGER NOT NULL, 
	rules_version TEXT NOT NULL, 
	found TEXT, 
	CONSTRAINT pk_observations PRIMARY KEY (run_id), 
	CONSTRAINT fk_observations_run_id FOREIGN KEY(run_id) REFERENCES runs (id) ON DELETE CASCADE
);
INSERT INTO "observations" VALUES(1,'7179cffaa510','{"outcome":{"output":"","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[4],"[[0. 1.]\n [0. 1.]]\n"]],"calls":[],"has_avx512":true,"packages":[],"crashed":false,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.845,"silent_seconds":0.089,"starved_seconds":0.0,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"mxnet"},"failures":[],"hidden":[],"staged":[],"shortage":null,"gpu_need":null,"wants_arguments":false,"native_frames":[]}');
INSERT INTO "observations" VALUES(2,'7179cffaa510','{"outcome":{"output":"","exit_code":1,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":false,"was_idle":false,"raised":[],"printed":[],"calls":[],"has_avx512":true,"packages":[],"crashed":false,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.494,"silent_seconds":0.095,"starved_seconds":0.1,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"mxnet"},"failures":[{"kind":"check","message":"This operation does not support float16","signal":null,"exception":null,"file":"ordering_op-inl.h","line":551,"calls":[{"file":"/opt/site-packages/mxnet/base.py","line":253,"function":"check_call","code":"raise MXNetError(py_str(_LIB.MXGetLastError()))"},{"file":"/opt/site-packages/mxnet/ndarray/ndarray.py","line":1996,"function":"asnumpy","code":"ctypes.c_size_t(data.size)))"},{"file":"script.py","line":4,"function":"<module>","code":"print(y.asnumpy())"}],"frames":["mxnet::imperative::PushFCompute"],"library":"mxnet","code":null,"subject":""}],"hidden":[],"staged":[],"shortage":null,"gpu_need":null,"wants_arguments":false,"native_frames":[]}');
INSERT INTO "observations" VALUES(5,'7179cffaa510','{"outcome":{"output":"","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[2],"the sum is 3.0\n"]],"calls":[],"has_avx512":true,"packages":[],"crashed":false,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.953,"silent_seconds":0.084,"starved_seconds":0.1,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"mxnet"},"failures":[],"hidden":[],"staged":[],"shortage":null,"gpu_need":null,"wants_arguments":false,"native_frames":[]}');
INSERT INTO "observations" VALUES(6,'7179cffaa510','{"outcome":{"output":"","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[2],"the sum is 3.0\n"]],"calls":[],"has_avx512":true,"packages":[],"crashed":false,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.488,"silent_seconds":0.07,"starved_seconds":0.1,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"mxnet"},"failures":[],"hidden":[],"staged":[],"shortage":null,"gpu_need":null,"wants_arguments":false,"native_frames":[]}');
INSERT INTO "observations" VALUES(7,'7179cffaa510','{"outcome":{"output":"","exit_code":1,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":false,"was_idle":false,"raised":[],"printed":[],"calls":[],"has_avx512":true,"packages":[],"crashed":false,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.494,"silent_seconds":0.095,"starved_seconds":0.1,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"mxnet"},"failures":[{"kind":"check","message":"This operation does not support float16","signal":null,"exception":null,"file":"ordering_op-inl.h","line":551,"calls":[{"file":"/opt/site-packages/mxnet/base.py","line":253,"function":"check_call","code":"raise MXNetError(py_str(_LIB.MXGetLastError()))"},{"file":"/opt/site-packages/mxnet/ndarray/ndarray.py","line":1996,"function":"asnumpy","code":"ctypes.c_size_t(data.size)))"},{"file":"script.py","line":4,"function":"<module>","code":"print(y.asnumpy())"}],"frames":["mxnet::imperative::PushFCompute"],"library":"mxnet","code":null,"subject":""}],"hidden":[],"staged":[],"shortage":null,"gpu_need":null,"wants_arguments":false,"native_frames":[]}');
INSERT INTO "observations" VALUES(8,'7179cffaa510','{"outcome":{"output":"","exit_code":1,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":false,"was_idle":false,"raised":[],"printed":[],"calls":[],"has_avx512":true,"packages":[],"crashed":false,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.494,"silent_seconds":0.095,"starved_seconds":0.1,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"mxnet"},"failures":[{"kind":"check","message":"This operation does not support float16","signal":null,"exception":null,"file":"ordering_op-inl.h","line":551,"calls":[{"file":"/opt/site-packages/mxnet/base.py","line":253,"function":"check_call","code":"raise MXNetError(py_str(_LIB.MXGetLastError()))"},{"file":"/opt/site-packages/mxnet/ndarray/ndarray.py","line":1996,"function":"asnumpy","code":"ctypes.c_size_t(data.size)))"},{"file":"script.py","line":4,"function":"<module>","code":"print(y.asnumpy())"}],"frames":["mxnet::imperative::PushFCompute"],"library":"mxnet","code":null,"subject":""}],"hidden":[],"staged":[],"shortage":null,"gpu_need":null,"wants_arguments":false,"native_frames":[]}');
INSERT INTO "observations" VALUES(9,'7179cffaa510','{"outcome":{"output":"","exit_code":1,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":false,"was_idle":false,"raised":[],"printed":[],"calls":[],"has_avx512":true,"packages":[],"crashed":false,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.615,"silent_seconds":0.109,"starved_seconds":0.0,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"mxnet"},"failures":[{"kind":"check","message":"This operation does not support float16","signal":null,"exception":null,"file":"ordering_op-inl.h","line":551,"calls":[{"file":"/opt/site-packages/mxnet/base.py","line":253,"function":"check_call","code":"raise MXNetError(py_str(_LIB.MXGetLastError()))"},{"file":"/opt/site-packages/mxnet/_ctypes/ndarray.py","line":92,"function":"_imperative_invoke","code":"ctypes.byref(out_stypes)))"},{"file":"<string>","line":80,"function":"topk","code":""},{"file":"script.py","line":3,"function":"<module>","code":"y = mx.nd.topk(x, k=2)"}],"frames":["mxnet::imperative::PushFCompute","mxnet::imperative::PushFCompute","mxnet::Imperative::InvokeOp","mxnet::Imperative::Invoke"],"library":"mxnet","code":null,"subject":""}],"hidden":[],"staged":[],"shortage":null,"gpu_need":null,"wants_arguments":false,"native_frames":[]}');
INSERT INTO "observations" VALUES(10,'7179cffaa510','{"outcome":{"output":"","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[4],"[[0. 1.]\n [0. 1.]]\n"]],"calls":[],"has_avx512":true,"packages":[],"crashed":false,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.845,"silent_seconds":0.089,"starved_seconds":0.0,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"mxnet"},"failures":[],"hidden":[],"staged":[],"shortage":null,"gpu_need":null,"wants_arguments":false,"native_frames":[]}');
INSERT INTO "observations" VALUES(11,'7179cffaa510','{"outcome":{"output":"","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[4],"[[0. 1.]\n [0. 1.]]\n"]],"calls":[],"has_avx512":true,"packages":[],"crashed":false,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.845,"silent_seconds":0.089,"starved_seconds":0.0,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"mxnet"},"failures":[],"hidden":[],"staged":[],"shortage":null,"gpu_need":null,"wants_arguments":false,"native_frames":[]}');
INSERT INTO "observations" VALUES(12,'7179cffaa510','{"outcome":{"output":"","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[4],"[[0. 1.]\n [0. 1.]]\n"]],"calls":[],"has_avx512":true,"packages":[],"crashed":false,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.845,"silent_seconds":0.089,"starved_seconds":0.0,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"mxnet"},"failures":[],"hidden":[],"staged":[],"shortage":null,"gpu_need":null,"wants_arguments":false,"native_frames":[]}');
INSERT INTO "observations" VALUES(13,'7179cffaa510','{"outcome":{"output":"","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[4],"[[0. 1.]\n [0. 1.]]\n"]],"calls":[],"has_avx512":true,"packages":[],"crashed":false,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.845,"silent_seconds":0.089,"starved_seconds":0.0,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"mxnet"},"failures":[],"hidden":[],"staged":[],"shortage":null,"gpu_need":null,"wants_arguments":false,"native_frames":[]}');
INSERT INTO "observations" VALUES(14,'7179cffaa510','{"outcome":{"output":"","exit_code":null,"signal":"SIGFPE","limit":null,"error":null,"lacks":null,"imported":true,"finished":false,"was_idle":false,"raised":[],"printed":[],"calls":[],"has_avx512":true,"packages":[],"crashed":true,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":1.226,"silent_seconds":1.226,"starved_seconds":0.1,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"pytorch"},"failures":[{"kind":"signal","message":"","signal":"SIGFPE","exception":null,"file":null,"line":null,"calls":[{"file":"script.py","line":2,"function":"<module>","code":"torch.div(torch.tensor([-2**63]), torch.tensor([-1]), rounding_mode=''trunc'')"},{"file":"/opt/harness/harness.py","line":45,"function":"run_script","code":""},{"file":"/opt/harness/harness.py","line":125,"function":"<module>","code":""}],"frames":[],"library":"pytorch","code":null,"subject":""}],"hidden":[{"kind":"signal","message":"Fatal Python error: Floating-point exception","signal":"SIGFPE","exception":null,"file":null,"line":null,"calls":[{"file":"script.py","line":2,"function":"<module>","code":""},{"file":"/opt/harness/harness.py","line":45,"function":"run_script","code":""},{"file":"/opt/harness/harness.py","line":125,"function":"<module>","code":""}],"frames":[],"library":"pytorch","code":null,"subject":""}],"staged":[],"shortage":null,"gpu_need":null,"wants_arguments":false,"native_frames":[]}');
INSERT INTO "observations" VALUES(15,'7179cffaa510','{"outcome":{"output":"","exit_code":null,"signal":"SIGFPE","limit":null,"error":null,"lacks":null,"imported":true,"finished":false,"was_idle":false,"raised":[],"printed":[],"calls":[],"has_avx512":true,"packages":[],"crashed":true,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.801,"silent_seconds":0.801,"starved_seconds":0.0,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"pytorch"},"failures":[{"kind":"signal","message":"","signal":"SIGFPE","exception":null,"file":null,"line":null,"calls":[{"file":"script.py","line":2,"function":"<module>","code":"torch.div(torch.tensor([-2**63]), torch.tensor([-1]), rounding_mode=''trunc'')"},{"file":"/opt/harness/harness.py","line":45,"function":"run_script","code":""},{"file":"/opt/harness/harness.py","line":125,"function":"<module>","code":""}],"frames":[],"library":"pytorch","code":null,"subject":""}],"hidden":[{"kind":"signal","message":"Fatal Python error: Floating-point exception","signal":"SIGFPE","exception":null,"file":null,"line":null,"calls":[{"file":"script.py","line":2,"function":"<module>","code":""},{"file":"/opt/harness/harness.py","line":45,"function":"run_script","code":""},{"file":"/opt/harness/harness.py","line":125,"function":"<module>","code":""}],"frames":[],"library":"pytorch","code":null,"subject":""}],"staged":[],"shortage":null,"gpu_need":null,"wants_arguments":false,"native_frames":[]}');
INSERT INTO "observations" VALUES(16,'7179cffaa510','{"outcome":{"output":"","exit_code":null,"signal":"SIGFPE","limit":null,"error":null,"lacks":null,"imported":true,"finished":false,"was_idle":false,"raised":[],"printed":[],"calls":[],"has_avx512":true,"packages":[],"crashed":false,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.87,"silent_seconds":0.023,"starved_seconds":0.0,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"pytorch"},"failures":[{"kind":"signal","message":"SIGFPE (@0x7efe33b9834e) received by PID 2 (TID 0x7efe44580740) from PID 867795790; stack trace:","signal":"SIGFPE","exception":null,"file":null,"line":null,"calls":[],"frames":[],"library":"pytorch","code":null,"subject":""}],"hidden":[],"staged":[],"shortage":null,"gpu_need":null,"wants_arguments":false,"native_frames":["c10::function_ref::callback_fn","at::TensorIteratorBase::serial_for_each","at::TensorIteratorBase::for_each","at::native::(anonymous namespace)::div_trunc_kernel","at::(anonymous namespace)::wrapper_CPU_div_Tensor_mode","c10::impl::wrap_kernel_functor_unboxed_<>::call","at::_ops::div_Tensor_mode::redispatch","torch::autograd::VariableType::(anonymous namespace)::div_Tensor_mode","c10::impl::wrap_kernel_functor_unboxed_<>::call","at::_ops::div_Tensor_mode::call","torch::autograd::THPVariable_div","cfunction_call","_PyObject_MakeTpCall.localalias","_PyEval_EvalFrameDefault","PyEval_EvalCode","builtin_exec","cfunction_vectorcall_FASTCALL_KEYWORDS","PyObject_Vectorcall","_PyEval_EvalFrameDefault","PyEval_EvalCode","run_eval_code_obj","run_mod","_PyRun_File","_PyRun_SimpleFile","_PyRun_AnyFile","Py_RunMain.localalias","Py_BytesMain","","__libc_start_main",""]}');
INSERT INTO "observations" VALUES(17,'7179cffaa510','{"outcome":{"output":"","exit_code":null,"signal":"SIGFPE","limit":null,"error":null,"lacks":null,"imported":true,"finished":false,"was_idle":false,"raised":[],"printed":[],"calls":[],"has_avx512":true,"packages":[],"crashed":false,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.853,"silent_seconds":0.017,"starved_seconds":0.0,"idle_seconds":0.2,"harness":3,"sandbox":"bubblewrap","library":"pytorch"},"failures":[{"kind":"signal","message":"SIGFPE (@0x7f62fd39834e) received by PID 2 (TID 0x7f630de51740) from PID 18446744073662989134; stack trace:","signal":"SIGFPE","exception":null,"file":null,"line":null,"calls":[],"frames":[],"library":"pytorch","code":null,"subject":""}],"hidden":[],"staged":[],"shortage":null,"gpu_need":null,"wants_arguments":false,"native_frames":["c10::function_ref::callback_fn","at::TensorIteratorBase::serial_for_each","at::TensorIteratorBase::for_each","at::native::(anonymous namespace)::div_trunc_kernel","at::(anonymous namespace)::wrapper_CPU_div_Tensor_mode","c10::impl::wrap_kernel_functor_unboxed_<>::call","at::_ops::div_Tensor_mode::redispatch","torch::autograd::VariableType::(anonymous namespace)::div_Tensor_mode","c10::impl::wrap_kernel_functor_unboxed_<>::call","at::_ops::div_Tensor_mode::call","torch::autograd::THPVariable_div","cfunction_call","_PyObject_MakeTpCall.localalias","_PyEval_EvalFrameDefault","PyEval_EvalCode","builtin_exec","cfunction_vectorcall_FASTCALL_KEYWORDS","PyObject_Vectorcall","_PyEval_EvalFrameDefault","PyEval_EvalCode","run_eval_code_obj","run_mod","_PyRun_File","_PyRun_SimpleFile","_PyRun_AnyFile","Py_RunMain.localalias","Py_BytesMain","","__libc_start_main",""]}');
INSERT INTO "observations" VALUES(18,'7179cffaa510','{"outcome":{"output":"","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[4],"[[0. 1.]\n [0. 1.]]\n"]],"calls":[],"has_avx512":true,"packages":[],"crashed":false,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.819,"silent_seconds":0.082,"starved_seconds":0.0,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"mxnet"},"failures":[],"hidden":[],"staged":[],"shortage":null,"gpu_need":null,"wants_arguments":false,"native_frames":[]}');
INSERT INTO "observations" VALUES(19,'7179cffaa510','{"outcome":{"output":"","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[4],"[[0. 1.]\n [0. 1.]]\n"]],"calls":[],"has_avx512":true,"packages":[],"crashed":false,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.475,"silent_seconds":0.051,"starved_seconds":0.0,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"mxnet"},"failures":[],"hidden":[],"staged":[],"shortage":null,"gpu_need":null,"wants_arguments":false,"native_frames":[]}');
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
CREATE TABLE published_files (
	issue_id INTEGER NOT NULL, 
	digest TEXT NOT NULL, 
	CONSTRAINT pk_published_files PRIMARY KEY (issue_id, digest), 
	CONSTRAINT fk_published_files_issue_id FOREIGN KEY(issue_id) REFERENCES issues (id), 
	CONSTRAINT fk_published_files_digest FOREIGN KEY(digest) REFERENCES files (digest) ON DELETE CASCADE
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
	synced_at DATETIME, check_began_at DATETIME, check_since DATETIME, checked_at DATETIME, failed_pages INTEGER DEFAULT '0' NOT NULL, 
	CONSTRAINT pk_repositories PRIMARY KEY (id), 
	CONSTRAINT uq_repositories_github_id UNIQUE (github_id), 
	CONSTRAINT uq_repositories_name UNIQUE (name)
);
INSERT INTO "repositories" VALUES(1,'acme/nets',1001,0,'2027-01-03 03:13:09.000000',NULL,NULL,'2027-01-03 02:18:09.250300','2027-01-03 02:18:09.250300',NULL,NULL,NULL,NULL,NULL,'2027-01-03 03:18:09.326386',0);
INSERT INTO "repositories" VALUES(2,'pytorch/pytorch',1007,0,'2027-01-03 03:13:15.000000',NULL,NULL,'2027-01-03 02:18:14.193223','2027-01-03 02:18:14.193223',NULL,NULL,NULL,NULL,NULL,'2027-01-03 03:18:14.210166',0);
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
INSERT INTO "requests" VALUES(3,1,2);
INSERT INTO "requests" VALUES(1,2,0);
INSERT INTO "requests" VALUES(3,2,2);
INSERT INTO "requests" VALUES(2,5,0);
INSERT INTO "requests" VALUES(2,6,0);
INSERT INTO "requests" VALUES(1,7,0);
INSERT INTO "requests" VALUES(3,7,2);
INSERT INTO "requests" VALUES(1,8,0);
INSERT INTO "requests" VALUES(3,8,2);
INSERT INTO "requests" VALUES(1,9,0);
INSERT INTO "requests" VALUES(3,9,2);
INSERT INTO "requests" VALUES(1,10,0);
INSERT INTO "requests" VALUES(3,10,2);
INSERT INTO "requests" VALUES(1,11,0);
INSERT INTO "requests" VALUES(3,11,2);
INSERT INTO "requests" VALUES(1,12,0);
INSERT INTO "requests" VALUES(3,12,2);
INSERT INTO "requests" VALUES(1,13,0);
INSERT INTO "requests" VALUES(3,13,2);
INSERT INTO "requests" VALUES(5,14,0);
INSERT INTO "requests" VALUES(6,15,1);
INSERT INTO "requests" VALUES(5,16,0);
INSERT INTO "requests" VALUES(6,17,1);
INSERT INTO "requests" VALUES(3,18,3);
INSERT INTO "requests" VALUES(3,19,3);
INSERT INTO "requests" VALUES(8,20,0);
INSERT INTO "requests" VALUES(8,21,0);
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
INSERT INTO "revisions" VALUES(1,1,'780926afcb6abe6f4b20c7841d99f4e923c4d644194074098db611aac01cc534',NULL,'{"kind":"code_block","posts":[0]}','[]',NULL,'2027-01-03 03:18:09.581280',NULL,NULL);
INSERT INTO "revisions" VALUES(2,2,'9ceac4350389aa0211b36cc5659571d8ea7a2e96ff1c84bec0093823b39e1ba2',NULL,'{"kind":"edit","posts":[]}','[]','the API token''s holder','2027-01-03 03:18:09.985307',NULL,NULL);
INSERT INTO "revisions" VALUES(3,2,'f80dcdfeb70bc6bcddd31b65fbc3e30f2712fd6c56f7f5c70986dbd0caf88208',NULL,'{"kind":"edit","posts":[]}','[]','the API token''s holder','2027-01-03 03:18:10.044486',NULL,NULL);
INSERT INTO "revisions" VALUES(4,5,'c577084ba045a8e4a647ed45573bf5f4cf36d57631f245751922eb6926fa1ffb',NULL,'{"kind":"edit","posts":[]}','[]','the API token''s holder','2027-01-03 03:18:14.283953',NULL,NULL);
INSERT INTO "revisions" VALUES(5,8,'7b6adb66f1638005388b8f610ce5c39b06545cc34a84d759127b68ab63f322c0',NULL,'{"kind":"code_block","posts":[0]}','[]',NULL,'2027-01-03 03:18:20.607819',NULL,NULL);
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
INSERT INTO "runs" VALUES('780926afcb6abe6f4b20c7841d99f4e923c4d644194074098db611aac01cc534','1.6.0-cpu','d98dea2130b89168','cell','plain',NULL,0,NULL,1,'ann','2027-01-03 03:18:09.573165',1,'cpu',20,'done',1,NULL,NULL,'a worker',NULL,'2027-01-03 03:18:09.574277','2027-01-03 03:18:11.777333','2027-01-03 03:18:12.649767','{"output":"[[0. 1.]\n [0. 1.]]\n","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[4],"[[0. 1.]\n [0. 1.]]\n"]],"calls":[],"has_avx512":true,"packages":[],"crashed":false,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.845,"silent_seconds":0.089,"starved_seconds":0.0,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"mxnet"}',NULL,NULL);
INSERT INTO "runs" VALUES('780926afcb6abe6f4b20c7841d99f4e923c4d644194074098db611aac01cc534','1.5.1-cpu','18714a9ca0bf5e8f','cell','plain',NULL,0,NULL,1,'ann','2027-01-03 03:18:09.576298',2,'cpu',20,'done',1,NULL,NULL,'a worker',NULL,'2027-01-03 03:18:09.576564','2027-01-03 03:18:12.662070','2027-01-03 03:18:13.186990','{"output":"Traceback (most recent call last):\n  File \"script.py\", line 4, in <module>\n    print(y.asnumpy())\n  File \"/opt/site-packages/mxnet/ndarray/ndarray.py\", line 1996, in asnumpy\n    ctypes.c_size_t(data.size)))\n  File \"/opt/site-packages/mxnet/base.py\", line 253, in check_call\n    raise MXNetError(py_str(_LIB.MXGetLastError()))\nmxnet.base.MXNetError: [03:18:13] src/operator/tensor/./ordering_op-inl.h:551: This operation does not support float16\nStack trace:\n  [bt] (0) /opt/site-packages/mxnet/libmxnet.so(+0x2795cb) [0x7f28ec0795cb]\n  [bt] (1) /opt/site-packages/mxnet/libmxnet.so(+0x226ad7e) [0x7f28ee06ad7e]\n  [bt] (2) /opt/site-packages/mxnet/libmxnet.so(mxnet::imperative::PushFCompute(std::function<void (nnvm::NodeAttrs const&, mxnet::OpContext const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&)> const&, nnvm::Op const*, nnvm::NodeAttrs const&, mxnet::Context const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::Resource, std::allocator<mxnet::Resource> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<unsigned int, std::allocator<unsigned int> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&)::{lambda(mxnet::RunContext)#1}::operator()(mxnet::RunContext) const+0x2e8) [0x7f28ee210228]\n  [bt] (3) /opt/site-packages/mxnet/libmxnet.so(+0x235e164) [0x7f28ee15e164]\n  [bt] (4) /opt/site-packages/mxnet/libmxnet.so(+0x236b1d9) [0x7f28ee16b1d9]\n  [bt] (5) /opt/site-packages/mxnet/libmxnet.so(+0x236e444) [0x7f28ee16e444]\n  [bt] (6) /opt/site-packages/mxnet/libmxnet.so(+0x23699e4) [0x7f28ee1699e4]\n  [bt] (7) /opt/python/bin/../lib/libstdc++.so.6(+0xf5d0f) [0x7f28eb6f5d0f]\n  [bt] (8) /lib64/libc.so.6(+0x891f5) [0x7f28f71431f5]\n\n\n","exit_code":1,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":false,"was_idle":false,"raised":["Traceback (most recent call last):\n  File \"script.py\", line 4, in <module>\n    print(y.asnumpy())\n  File \"/opt/site-packages/mxnet/ndarray/ndarray.py\", line 1996, in asnumpy\n    ctypes.c_size_t(data.size)))\n  File \"/opt/site-packages/mxnet/base.py\", line 253, in check_call\n    raise MXNetError(py_str(_LIB.MXGetLastError()))\nmxnet.base.MXNetError: [03:18:13] src/operator/tensor/./ordering_op-inl.h:551: This operation does not support float16\nStack trace:\n  [bt] (0) /opt/site-packages/mxnet/libmxnet.so(+0x2795cb) [0x7f28ec0795cb]\n  [bt] (1) /opt/site-packages/mxnet/libmxnet.so(+0x226ad7e) [0x7f28ee06ad7e]\n  [bt] (2) /opt/site-packages/mxnet/libmxnet.so(mxnet::imperative::PushFCompute(std::function<void (nnvm::NodeAttrs const&, mxnet::OpContext const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&)> const&, nnvm::Op const*, nnvm::NodeAttrs const&, mxnet::Context const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::Resource, std::allocator<mxnet::Resource> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<unsigned int, std::allocator<unsigned int> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&)::{lambda(mxnet::RunContext)#1}::operator()(mxnet::RunContext) const+0x2e8) [0x7f28ee210228]\n  [bt] (3) /opt/site-packages/mxnet/libmxnet.so(+0x235e164) [0x7f28ee15e164]\n  [bt] (4) /opt/site-packages/mxnet/libmxnet.so(+0x236b1d9) [0x7f28ee16b1d9]\n  [bt] (5) /opt/site-packages/mxnet/libmxnet.so(+0x236e444) [0x7f28ee16e444]\n  [bt] (6) /opt/site-packages/mxnet/libmxnet.so(+0x23699e4) [0x7f28ee1699e4]\n  [bt] (7) /opt/python/bin/../lib/libstdc++.so.6(+0xf5d0f) [0x7f28eb6f5d0f]\n  [bt] (8) /lib64/libc.so.6(+0x891f5) [0x7f28f71431f5]\n\n\n"],"printed":[],"calls":[],"has_avx512":true,"packages":[],"crashed":false,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.494,"silent_seconds":0.095,"starved_seconds":0.1,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"mxnet"}',NULL,NULL);
INSERT INTO "runs" VALUES('f80dcdfeb70bc6bcddd31b65fbc3e30f2712fd6c56f7f5c70986dbd0caf88208','1.6.0-cpu','d98dea2130b89168','cell','plain',NULL,0,NULL,1,NULL,'2027-01-03 03:18:10.063269',5,'cpu',12,'done',1,NULL,NULL,'a worker',NULL,'2027-01-03 03:18:10.063521','2027-01-03 03:18:10.077974','2027-01-03 03:18:11.224418','{"output":"the sum is 3.0\n","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[2],"the sum is 3.0\n"]],"calls":[],"has_avx512":true,"packages":[],"crashed":false,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.953,"silent_seconds":0.084,"starved_seconds":0.1,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"mxnet"}',NULL,NULL);
INSERT INTO "runs" VALUES('f80dcdfeb70bc6bcddd31b65fbc3e30f2712fd6c56f7f5c70986dbd0caf88208','1.5.1-cpu','18714a9ca0bf5e8f','cell','plain',NULL,0,NULL,1,NULL,'2027-01-03 03:18:10.064131',6,'cpu',12,'done',1,NULL,NULL,'a worker',NULL,'2027-01-03 03:18:10.064294','2027-01-03 03:18:11.248971','2027-01-03 03:18:11.765190','{"output":"the sum is 3.0\n","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[2],"the sum is 3.0\n"]],"calls":[],"has_avx512":true,"packages":[],"crashed":false,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.488,"silent_seconds":0.07,"starved_seconds":0.1,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"mxnet"}',NULL,NULL);
INSERT INTO "runs" VALUES('780926afcb6abe6f4b20c7841d99f4e923c4d644194074098db611aac01cc534','1.5.1-cpu','18714a9ca0bf5e8f','repeat','plain',NULL,0,NULL,1,'ann','2027-01-03 03:18:13.200636',7,'cpu',19,'done',1,NULL,NULL,'a worker',NULL,'2027-01-03 03:18:13.201035','2027-01-03 03:18:13.217762','2027-01-03 03:18:13.222060','{"output":"Traceback (most recent call last):\n  File \"script.py\", line 4, in <module>\n    print(y.asnumpy())\n  File \"/opt/site-packages/mxnet/ndarray/ndarray.py\", line 1996, in asnumpy\n    ctypes.c_size_t(data.size)))\n  File \"/opt/site-packages/mxnet/base.py\", line 253, in check_call\n    raise MXNetError(py_str(_LIB.MXGetLastError()))\nmxnet.base.MXNetError: [03:18:13] src/operator/tensor/./ordering_op-inl.h:551: This operation does not support float16\nStack trace:\n  [bt] (0) /opt/site-packages/mxnet/libmxnet.so(+0x2795cb) [0x7f28ec0795cb]\n  [bt] (1) /opt/site-packages/mxnet/libmxnet.so(+0x226ad7e) [0x7f28ee06ad7e]\n  [bt] (2) /opt/site-packages/mxnet/libmxnet.so(mxnet::imperative::PushFCompute(std::function<void (nnvm::NodeAttrs const&, mxnet::OpContext const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&)> const&, nnvm::Op const*, nnvm::NodeAttrs const&, mxnet::Context const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::Resource, std::allocator<mxnet::Resource> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<unsigned int, std::allocator<unsigned int> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&)::{lambda(mxnet::RunContext)#1}::operator()(mxnet::RunContext) const+0x2e8) [0x7f28ee210228]\n  [bt] (3) /opt/site-packages/mxnet/libmxnet.so(+0x235e164) [0x7f28ee15e164]\n  [bt] (4) /opt/site-packages/mxnet/libmxnet.so(+0x236b1d9) [0x7f28ee16b1d9]\n  [bt] (5) /opt/site-packages/mxnet/libmxnet.so(+0x236e444) [0x7f28ee16e444]\n  [bt] (6) /opt/site-packages/mxnet/libmxnet.so(+0x23699e4) [0x7f28ee1699e4]\n  [bt] (7) /opt/python/bin/../lib/libstdc++.so.6(+0xf5d0f) [0x7f28eb6f5d0f]\n  [bt] (8) /lib64/libc.so.6(+0x891f5) [0x7f28f71431f5]\n\n\n","exit_code":1,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":false,"was_idle":false,"raised":["Traceback (most recent call last):\n  File \"script.py\", line 4, in <module>\n    print(y.asnumpy())\n  File \"/opt/site-packages/mxnet/ndarray/ndarray.py\", line 1996, in asnumpy\n    ctypes.c_size_t(data.size)))\n  File \"/opt/site-packages/mxnet/base.py\", line 253, in check_call\n    raise MXNetError(py_str(_LIB.MXGetLastError()))\nmxnet.base.MXNetError: [03:18:13] src/operator/tensor/./ordering_op-inl.h:551: This operation does not support float16\nStack trace:\n  [bt] (0) /opt/site-packages/mxnet/libmxnet.so(+0x2795cb) [0x7f28ec0795cb]\n  [bt] (1) /opt/site-packages/mxnet/libmxnet.so(+0x226ad7e) [0x7f28ee06ad7e]\n  [bt] (2) /opt/site-packages/mxnet/libmxnet.so(mxnet::imperative::PushFCompute(std::function<void (nnvm::NodeAttrs const&, mxnet::OpContext const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&)> const&, nnvm::Op const*, nnvm::NodeAttrs const&, mxnet::Context const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::Resource, std::allocator<mxnet::Resource> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<unsigned int, std::allocator<unsigned int> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&)::{lambda(mxnet::RunContext)#1}::operator()(mxnet::RunContext) const+0x2e8) [0x7f28ee210228]\n  [bt] (3) /opt/site-packages/mxnet/libmxnet.so(+0x235e164) [0x7f28ee15e164]\n  [bt] (4) /opt/site-packages/mxnet/libmxnet.so(+0x236b1d9) [0x7f28ee16b1d9]\n  [bt] (5) /opt/site-packages/mxnet/libmxnet.so(+0x236e444) [0x7f28ee16e444]\n  [bt] (6) /opt/site-packages/mxnet/libmxnet.so(+0x23699e4) [0x7f28ee1699e4]\n  [bt] (7) /opt/python/bin/../lib/libstdc++.so.6(+0xf5d0f) [0x7f28eb6f5d0f]\n  [bt] (8) /lib64/libc.so.6(+0x891f5) [0x7f28f71431f5]\n\n\n"],"printed":[],"calls":[],"has_avx512":true,"packages":[],"crashed":false,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.494,"silent_seconds":0.095,"starved_seconds":0.1,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"mxnet"}',NULL,NULL);
INSERT INTO "runs" VALUES('780926afcb6abe6f4b20c7841d99f4e923c4d644194074098db611aac01cc534','1.5.1-cpu','18714a9ca0bf5e8f','repeat','plain',NULL,0,NULL,1,'ann','2027-01-03 03:18:13.202527',8,'cpu',19,'done',1,NULL,NULL,'a worker',NULL,'2027-01-03 03:18:13.202777','2027-01-03 03:18:13.233332','2027-01-03 03:18:13.238069','{"output":"Traceback (most recent call last):\n  File \"script.py\", line 4, in <module>\n    print(y.asnumpy())\n  File \"/opt/site-packages/mxnet/ndarray/ndarray.py\", line 1996, in asnumpy\n    ctypes.c_size_t(data.size)))\n  File \"/opt/site-packages/mxnet/base.py\", line 253, in check_call\n    raise MXNetError(py_str(_LIB.MXGetLastError()))\nmxnet.base.MXNetError: [03:18:13] src/operator/tensor/./ordering_op-inl.h:551: This operation does not support float16\nStack trace:\n  [bt] (0) /opt/site-packages/mxnet/libmxnet.so(+0x2795cb) [0x7f28ec0795cb]\n  [bt] (1) /opt/site-packages/mxnet/libmxnet.so(+0x226ad7e) [0x7f28ee06ad7e]\n  [bt] (2) /opt/site-packages/mxnet/libmxnet.so(mxnet::imperative::PushFCompute(std::function<void (nnvm::NodeAttrs const&, mxnet::OpContext const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&)> const&, nnvm::Op const*, nnvm::NodeAttrs const&, mxnet::Context const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::Resource, std::allocator<mxnet::Resource> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<unsigned int, std::allocator<unsigned int> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&)::{lambda(mxnet::RunContext)#1}::operator()(mxnet::RunContext) const+0x2e8) [0x7f28ee210228]\n  [bt] (3) /opt/site-packages/mxnet/libmxnet.so(+0x235e164) [0x7f28ee15e164]\n  [bt] (4) /opt/site-packages/mxnet/libmxnet.so(+0x236b1d9) [0x7f28ee16b1d9]\n  [bt] (5) /opt/site-packages/mxnet/libmxnet.so(+0x236e444) [0x7f28ee16e444]\n  [bt] (6) /opt/site-packages/mxnet/libmxnet.so(+0x23699e4) [0x7f28ee1699e4]\n  [bt] (7) /opt/python/bin/../lib/libstdc++.so.6(+0xf5d0f) [0x7f28eb6f5d0f]\n  [bt] (8) /lib64/libc.so.6(+0x891f5) [0x7f28f71431f5]\n\n\n","exit_code":1,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":false,"was_idle":false,"raised":["Traceback (most recent call last):\n  File \"script.py\", line 4, in <module>\n    print(y.asnumpy())\n  File \"/opt/site-packages/mxnet/ndarray/ndarray.py\", line 1996, in asnumpy\n    ctypes.c_size_t(data.size)))\n  File \"/opt/site-packages/mxnet/base.py\", line 253, in check_call\n    raise MXNetError(py_str(_LIB.MXGetLastError()))\nmxnet.base.MXNetError: [03:18:13] src/operator/tensor/./ordering_op-inl.h:551: This operation does not support float16\nStack trace:\n  [bt] (0) /opt/site-packages/mxnet/libmxnet.so(+0x2795cb) [0x7f28ec0795cb]\n  [bt] (1) /opt/site-packages/mxnet/libmxnet.so(+0x226ad7e) [0x7f28ee06ad7e]\n  [bt] (2) /opt/site-packages/mxnet/libmxnet.so(mxnet::imperative::PushFCompute(std::function<void (nnvm::NodeAttrs const&, mxnet::OpContext const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&)> const&, nnvm::Op const*, nnvm::NodeAttrs const&, mxnet::Context const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::Resource, std::allocator<mxnet::Resource> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<unsigned int, std::allocator<unsigned int> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&)::{lambda(mxnet::RunContext)#1}::operator()(mxnet::RunContext) const+0x2e8) [0x7f28ee210228]\n  [bt] (3) /opt/site-packages/mxnet/libmxnet.so(+0x235e164) [0x7f28ee15e164]\n  [bt] (4) /opt/site-packages/mxnet/libmxnet.so(+0x236b1d9) [0x7f28ee16b1d9]\n  [bt] (5) /opt/site-packages/mxnet/libmxnet.so(+0x236e444) [0x7f28ee16e444]\n  [bt] (6) /opt/site-packages/mxnet/libmxnet.so(+0x23699e4) [0x7f28ee1699e4]\n  [bt] (7) /opt/python/bin/../lib/libstdc++.so.6(+0xf5d0f) [0x7f28eb6f5d0f]\n  [bt] (8) /lib64/libc.so.6(+0x891f5) [0x7f28f71431f5]\n\n\n"],"printed":[],"calls":[],"has_avx512":true,"packages":[],"crashed":false,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.494,"silent_seconds":0.095,"starved_seconds":0.1,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"mxnet"}',NULL,NULL);
INSERT INTO "runs" VALUES('780926afcb6abe6f4b20c7841d99f4e923c4d644194074098db611aac01cc534','1.5.1-cpu','18714a9ca0bf5e8f','diagnose','synchronous',NULL,0,NULL,1,'ann','2027-01-03 03:18:13.203750',9,'cpu',19,'done',1,NULL,NULL,'a worker',NULL,'2027-01-03 03:18:13.203960','2027-01-03 03:18:13.261781','2027-01-03 03:18:13.911064','{"output":"[03:18:13] src/engine/engine.cc:55: MXNet start using engine: NaiveEngine\nTraceback (most recent call last):\n  File \"script.py\", line 3, in <module>\n    y = mx.nd.topk(x, k=2)\n  File \"<string>\", line 80, in topk\n  File \"/opt/site-packages/mxnet/_ctypes/ndarray.py\", line 92, in _imperative_invoke\n    ctypes.byref(out_stypes)))\n  File \"/opt/site-packages/mxnet/base.py\", line 253, in check_call\n    raise MXNetError(py_str(_LIB.MXGetLastError()))\nmxnet.base.MXNetError: [03:18:13] src/operator/tensor/./ordering_op-inl.h:551: This operation does not support float16\nStack trace:\n  [bt] (0) /opt/site-packages/mxnet/libmxnet.so(+0x2795cb) [0x7f47104795cb]\n  [bt] (1) /opt/site-packages/mxnet/libmxnet.so(+0x226ad7e) [0x7f471246ad7e]\n  [bt] (2) /opt/site-packages/mxnet/libmxnet.so(mxnet::imperative::PushFCompute(std::function<void (nnvm::NodeAttrs const&, mxnet::OpContext const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&)> const&, nnvm::Op const*, nnvm::NodeAttrs const&, mxnet::Context const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::Resource, std::allocator<mxnet::Resource> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<unsigned int, std::allocator<unsigned int> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&)::{lambda(mxnet::RunContext)#1}::operator()(mxnet::RunContext) const+0x2e8) [0x7f4712610228]\n  [bt] (3) /opt/site-packages/mxnet/libmxnet.so(+0x2355f34) [0x7f4712555f34]\n  [bt] (4) /opt/site-packages/mxnet/libmxnet.so(+0x2357d56) [0x7f4712557d56]\n  [bt] (5) /opt/site-packages/mxnet/libmxnet.so(+0x235712f) [0x7f471255712f]\n  [bt] (6) /opt/site-packages/mxnet/libmxnet.so(mxnet::imperative::PushFCompute(std::function<void (nnvm::NodeAttrs const&, mxnet::OpContext const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&)> const&, nnvm::Op const*, nnvm::NodeAttrs const&, mxnet::Context const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::Resource, std::allocator<mxnet::Resource> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<unsigned int, std::allocator<unsigned int> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&)+0x34d) [0x7f471260f5dd]\n  [bt] (7) /opt/site-packages/mxnet/libmxnet.so(mxnet::Imperative::InvokeOp(mxnet::Context const&, nnvm::NodeAttrs const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&, mxnet::DispatchMode, mxnet::OpStatePtr)+0x2bc) [0x7f4712613b5c]\n  [bt] (8) /opt/site-packages/mxnet/libmxnet.so(mxnet::Imperative::Invoke(mxnet::Context const&, nnvm::NodeAttrs const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&)+0x25b) [0x7f471261494b]\n\n\n","exit_code":1,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":false,"was_idle":false,"raised":["Traceback (most recent call last):\n  File \"script.py\", line 3, in <module>\n    y = mx.nd.topk(x, k=2)\n  File \"<string>\", line 80, in topk\n  File \"/opt/site-packages/mxnet/_ctypes/ndarray.py\", line 92, in _imperative_invoke\n    ctypes.byref(out_stypes)))\n  File \"/opt/site-packages/mxnet/base.py\", line 253, in check_call\n    raise MXNetError(py_str(_LIB.MXGetLastError()))\nmxnet.base.MXNetError: [03:18:13] src/operator/tensor/./ordering_op-inl.h:551: This operation does not support float16\nStack trace:\n  [bt] (0) /opt/site-packages/mxnet/libmxnet.so(+0x2795cb) [0x7f47104795cb]\n  [bt] (1) /opt/site-packages/mxnet/libmxnet.so(+0x226ad7e) [0x7f471246ad7e]\n  [bt] (2) /opt/site-packages/mxnet/libmxnet.so(mxnet::imperative::PushFCompute(std::function<void (nnvm::NodeAttrs const&, mxnet::OpContext const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&)> const&, nnvm::Op const*, nnvm::NodeAttrs const&, mxnet::Context const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::Resource, std::allocator<mxnet::Resource> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<unsigned int, std::allocator<unsigned int> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&)::{lambda(mxnet::RunContext)#1}::operator()(mxnet::RunContext) const+0x2e8) [0x7f4712610228]\n  [bt] (3) /opt/site-packages/mxnet/libmxnet.so(+0x2355f34) [0x7f4712555f34]\n  [bt] (4) /opt/site-packages/mxnet/libmxnet.so(+0x2357d56) [0x7f4712557d56]\n  [bt] (5) /opt/site-packages/mxnet/libmxnet.so(+0x235712f) [0x7f471255712f]\n  [bt] (6) /opt/site-packages/mxnet/libmxnet.so(mxnet::imperative::PushFCompute(std::function<void (nnvm::NodeAttrs const&, mxnet::OpContext const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&)> const&, nnvm::Op const*, nnvm::NodeAttrs const&, mxnet::Context const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::Resource, std::allocator<mxnet::Resource> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<unsigned int, std::allocator<unsigned int> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&)+0x34d) [0x7f471260f5dd]\n  [bt] (7) /opt/site-packages/mxnet/libmxnet.so(mxnet::Imperative::InvokeOp(mxnet::Context const&, nnvm::NodeAttrs const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&, mxnet::DispatchMode, mxnet::OpStatePtr)+0x2bc) [0x7f4712613b5c]\n  [bt] (8) /opt/site-packages/mxnet/libmxnet.so(mxnet::Imperative::Invoke(mxnet::Context const&, nnvm::NodeAttrs const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&)+0x25b) [0x7f471261494b]\n\n\n"],"printed":[],"calls":[],"has_avx512":true,"packages":[],"crashed":false,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.615,"silent_seconds":0.109,"starved_seconds":0.0,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"mxnet"}',NULL,NULL);
INSERT INTO "runs" VALUES('780926afcb6abe6f4b20c7841d99f4e923c4d644194074098db611aac01cc534','1.6.0-cpu','d98dea2130b89168','repeat','plain',NULL,0,NULL,1,'ann','2027-01-03 03:18:13.248075',10,'cpu',19,'done',1,NULL,NULL,'a worker',NULL,'2027-01-03 03:18:13.248435','2027-01-03 03:18:13.927942','2027-01-03 03:18:13.930799','{"output":"[[0. 1.]\n [0. 1.]]\n","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[4],"[[0. 1.]\n [0. 1.]]\n"]],"calls":[],"has_avx512":true,"packages":[],"crashed":false,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.845,"silent_seconds":0.089,"starved_seconds":0.0,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"mxnet"}',NULL,NULL);
INSERT INTO "runs" VALUES('780926afcb6abe6f4b20c7841d99f4e923c4d644194074098db611aac01cc534','1.6.0-cpu','d98dea2130b89168','repeat','plain',NULL,0,NULL,1,'ann','2027-01-03 03:18:13.249816',11,'cpu',19,'done',1,NULL,NULL,'a worker',NULL,'2027-01-03 03:18:13.250057','2027-01-03 03:18:13.944777','2027-01-03 03:18:13.947821','{"output":"[[0. 1.]\n [0. 1.]]\n","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[4],"[[0. 1.]\n [0. 1.]]\n"]],"calls":[],"has_avx512":true,"packages":[],"crashed":false,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.845,"silent_seconds":0.089,"starved_seconds":0.0,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"mxnet"}',NULL,NULL);
INSERT INTO "runs" VALUES('780926afcb6abe6f4b20c7841d99f4e923c4d644194074098db611aac01cc534','1.6.0-cpu','d98dea2130b89168','repeat','plain',NULL,0,NULL,1,'ann','2027-01-03 03:18:13.250981',12,'cpu',19,'done',1,NULL,NULL,'a worker',NULL,'2027-01-03 03:18:13.251224','2027-01-03 03:18:13.963521','2027-01-03 03:18:13.967978','{"output":"[[0. 1.]\n [0. 1.]]\n","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[4],"[[0. 1.]\n [0. 1.]]\n"]],"calls":[],"has_avx512":true,"packages":[],"crashed":false,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.845,"silent_seconds":0.089,"starved_seconds":0.0,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"mxnet"}',NULL,NULL);
INSERT INTO "runs" VALUES('780926afcb6abe6f4b20c7841d99f4e923c4d644194074098db611aac01cc534','1.6.0-cpu','d98dea2130b89168','repeat','plain',NULL,0,NULL,1,'ann','2027-01-03 03:18:13.252246',13,'cpu',19,'done',1,NULL,NULL,'a worker',NULL,'2027-01-03 03:18:13.252430','2027-01-03 03:18:13.980809','2027-01-03 03:18:13.984002','{"output":"[[0. 1.]\n [0. 1.]]\n","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[4],"[[0. 1.]\n [0. 1.]]\n"]],"calls":[],"has_avx512":true,"packages":[],"crashed":false,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.845,"silent_seconds":0.089,"starved_seconds":0.0,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"mxnet"}',NULL,NULL);
INSERT INTO "runs" VALUES('c577084ba045a8e4a647ed45573bf5f4cf36d57631f245751922eb6926fa1ffb','torch-2.14.1-cpu','95d255b4059c581c','cell','plain',NULL,0,NULL,1,NULL,'2027-01-03 03:18:14.301007',14,'cpu',12,'done',1,NULL,NULL,'a worker',NULL,'2027-01-03 03:18:14.301392','2027-01-03 03:18:14.375416','2027-01-03 03:18:15.890446','{"output":"Fatal Python error: Floating-point exception\n\nCurrent thread 0x00007fa8141b5740 (most recent call first):\n  File \"script.py\", line 2 in <module>\n  File \"/opt/harness/harness.py\", line 45 in run_script\n  File \"/opt/harness/harness.py\", line 125 in <module>\n","exit_code":null,"signal":"SIGFPE","limit":null,"error":null,"lacks":null,"imported":true,"finished":false,"was_idle":false,"raised":[],"printed":[],"calls":[],"has_avx512":true,"packages":[],"crashed":true,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":1.226,"silent_seconds":1.226,"starved_seconds":0.1,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"pytorch"}',NULL,NULL);
INSERT INTO "runs" VALUES('581b0879181b14703468874a5e291d965daeb39b8e6f9555be5f4a04a89a7f58','torch-2.14.1-cpu','95d255b4059c581c','cell','plain',NULL,0,NULL,1,'the agent','2027-01-03 03:18:14.344515',15,'cpu',24,'done',1,NULL,NULL,'a worker',NULL,'2027-01-03 03:18:14.344874','2027-01-03 03:18:16.853729','2027-01-03 03:18:17.710272','{"output":"Fatal Python error: Floating-point exception\n\nCurrent thread 0x00007f1f4ab18740 (most recent call first):\n  File \"script.py\", line 2 in <module>\n  File \"/opt/harness/harness.py\", line 45 in run_script\n  File \"/opt/harness/harness.py\", line 125 in <module>\n","exit_code":null,"signal":"SIGFPE","limit":null,"error":null,"lacks":null,"imported":true,"finished":false,"was_idle":false,"raised":[],"printed":[],"calls":[],"has_avx512":true,"packages":[],"crashed":true,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.801,"silent_seconds":0.801,"starved_seconds":0.0,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"pytorch"}',NULL,NULL);
INSERT INTO "runs" VALUES('c577084ba045a8e4a647ed45573bf5f4cf36d57631f245751922eb6926fa1ffb','torch-2.14.1-cpu','95d255b4059c581c','diagnose','debugger',NULL,0,NULL,1,NULL,'2027-01-03 03:18:15.903724',16,'cpu',11,'done',1,NULL,NULL,'a worker',NULL,'2027-01-03 03:18:15.904105','2027-01-03 03:18:15.915081','2027-01-03 03:18:16.843103','{"output":"*** Aborted at 1798946296 (unix time) try \"date -d @1798946296\" if you are using GNU date ***\nPC: @                0x0 (unknown)\n*** SIGFPE (@0x7efe33b9834e) received by PID 2 (TID 0x7efe44580740) from PID 867795790; stack trace: ***\n    @     0x7efe2a9e6197 google::(anonymous namespace)::FailureSignalHandler()\n    @     0x7efe445c1050 (unknown)\n    @     0x7efe33b9834e _ZN3c1012function_refIFvPPcPKlllEE11callback_fnIZN2at18TensorIteratorBase15loop_2d_from_1dIZNS8_6native4AVX210cpu_kernelIZZZNSB_12_GLOBAL__N_1L16div_trunc_kernelERS9_ENKUlvE_clEvENKUlvE2_clEvEUlllE_EEvSF_OT_lbEUlS2_S4_lE_EEDaRKSJ_EUlS2_S4_llE_EEvlS2_S4_ll\n    @     0x7efe2cda92c8 at::TensorIteratorBase::serial_for_each()\n    @     0x7efe2cda97e8 at::TensorIteratorBase::for_each()\n    @     0x7efe33c7f962 at::native::(anonymous namespace)::div_trunc_kernel()\n    @     0x7efe2e6709ba at::(anonymous namespace)::wrapper_CPU_div_Tensor_mode()\n    @     0x7efe2e670bdf c10::impl::wrap_kernel_functor_unboxed_<>::call()\n    @     0x7efe2ded3679 at::_ops::div_Tensor_mode::redispatch()\n    @     0x7efe310075e7 torch::autograd::VariableType::(anonymous namespace)::div_Tensor_mode()\n    @     0x7efe310081f2 c10::impl::wrap_kernel_functor_unboxed_<>::call()\n    @     0x7efe2df8623e at::_ops::div_Tensor_mode::call()\n    @     0x7efe3b44406e torch::autograd::THPVariable_div()\n    @     0x56264e5d3e28 cfunction_call\n    @     0x56264e5a378e _PyObject_MakeTpCall.localalias\n    @     0x56264e5bc042 _PyEval_EvalFrameDefault\n    @     0x56264e67c279 PyEval_EvalCode\n    @     0x56264e697ecb builtin_exec\n    @     0x56264e5cc96c cfunction_vectorcall_FASTCALL_KEYWORDS\n    @     0x56264e5a5b1e PyObject_Vectorcall\n    @     0x56264e5b61d1 _PyEval_EvalFrameDefault\n    @     0x56264e67c279 PyEval_EvalCode\n    @     0x56264e6bb012 run_eval_code_obj\n    @     0x56264e6b7d3e run_mod\n    @     0x56264e6b448d _PyRun_File\n    @     0x56264e6b3c71 _PyRun_SimpleFile\n    @     0x56264e6b3a4c _PyRun_AnyFile\n    @     0x56264e6b1ef5 Py_RunMain.localalias\n    @     0x56264e66a085 Py_BytesMain\n    @     0x7efe445ac24a (unknown)\n    @     0x7efe445ac305 __libc_start_main\n    @     0x56264e6693c0 (unknown)\n","exit_code":null,"signal":"SIGFPE","limit":null,"error":null,"lacks":null,"imported":true,"finished":false,"was_idle":false,"raised":[],"printed":[],"calls":[],"has_avx512":true,"packages":[],"crashed":false,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.87,"silent_seconds":0.023,"starved_seconds":0.0,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"pytorch"}',NULL,NULL);
INSERT INTO "runs" VALUES('581b0879181b14703468874a5e291d965daeb39b8e6f9555be5f4a04a89a7f58','torch-2.14.1-cpu','95d255b4059c581c','diagnose','debugger',NULL,0,NULL,1,'the agent','2027-01-03 03:18:17.717679',17,'cpu',24,'done',1,NULL,NULL,'a worker',NULL,'2027-01-03 03:18:17.717923','2027-01-03 03:18:17.722786','2027-01-03 03:18:18.626122','{"output":"*** Aborted at 1798946298 (unix time) try \"date -d @1798946298\" if you are using GNU date ***\nPC: @                0x0 (unknown)\n*** SIGFPE (@0x7f62fd39834e) received by PID 2 (TID 0x7f630de51740) from PID 18446744073662989134; stack trace: ***\n    @     0x7f62f44d7197 google::(anonymous namespace)::FailureSignalHandler()\n    @     0x7f630de92050 (unknown)\n    @     0x7f62fd39834e _ZN3c1012function_refIFvPPcPKlllEE11callback_fnIZN2at18TensorIteratorBase15loop_2d_from_1dIZNS8_6native4AVX210cpu_kernelIZZZNSB_12_GLOBAL__N_1L16div_trunc_kernelERS9_ENKUlvE_clEvENKUlvE2_clEvEUlllE_EEvSF_OT_lbEUlS2_S4_lE_EEDaRKSJ_EUlS2_S4_llE_EEvlS2_S4_ll\n    @     0x7f62f65a92c8 at::TensorIteratorBase::serial_for_each()\n    @     0x7f62f65a97e8 at::TensorIteratorBase::for_each()\n    @     0x7f62fd47f962 at::native::(anonymous namespace)::div_trunc_kernel()\n    @     0x7f62f7e709ba at::(anonymous namespace)::wrapper_CPU_div_Tensor_mode()\n    @     0x7f62f7e70bdf c10::impl::wrap_kernel_functor_unboxed_<>::call()\n    @     0x7f62f76d3679 at::_ops::div_Tensor_mode::redispatch()\n    @     0x7f62fa8075e7 torch::autograd::VariableType::(anonymous namespace)::div_Tensor_mode()\n    @     0x7f62fa8081f2 c10::impl::wrap_kernel_functor_unboxed_<>::call()\n    @     0x7f62f778623e at::_ops::div_Tensor_mode::call()\n    @     0x7f6304c4406e torch::autograd::THPVariable_div()\n    @     0x5565b0d81e28 cfunction_call\n    @     0x5565b0d5178e _PyObject_MakeTpCall.localalias\n    @     0x5565b0d6a042 _PyEval_EvalFrameDefault\n    @     0x5565b0e2a279 PyEval_EvalCode\n    @     0x5565b0e45ecb builtin_exec\n    @     0x5565b0d7a96c cfunction_vectorcall_FASTCALL_KEYWORDS\n    @     0x5565b0d53b1e PyObject_Vectorcall\n    @     0x5565b0d641d1 _PyEval_EvalFrameDefault\n    @     0x5565b0e2a279 PyEval_EvalCode\n    @     0x5565b0e69012 run_eval_code_obj\n    @     0x5565b0e65d3e run_mod\n    @     0x5565b0e6248d _PyRun_File\n    @     0x5565b0e61c71 _PyRun_SimpleFile\n    @     0x5565b0e61a4c _PyRun_AnyFile\n    @     0x5565b0e5fef5 Py_RunMain.localalias\n    @     0x5565b0e18085 Py_BytesMain\n    @     0x7f630de7d24a (unknown)\n    @     0x7f630de7d305 __libc_start_main\n    @     0x5565b0e173c0 (unknown)\n","exit_code":null,"signal":"SIGFPE","limit":null,"error":null,"lacks":null,"imported":true,"finished":false,"was_idle":false,"raised":[],"printed":[],"calls":[],"has_avx512":true,"packages":[],"crashed":false,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.853,"silent_seconds":0.017,"starved_seconds":0.0,"idle_seconds":0.2,"harness":3,"sandbox":"bubblewrap","library":"pytorch"}',NULL,NULL);
INSERT INTO "runs" VALUES('5e14f90007a7f05f8b1c5f02c27d9dda4181a06a2936eec31eea339c76afa079','1.6.0-cpu','d98dea2130b89168','cell','plain',NULL,0,NULL,1,'the agent','2027-01-03 03:18:19.166952',18,'cpu',24,'done',1,NULL,NULL,'a worker',NULL,'2027-01-03 03:18:19.167307','2027-01-03 03:18:19.177664','2027-01-03 03:18:20.023057','{"output":"[[0. 1.]\n [0. 1.]]\n","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[4],"[[0. 1.]\n [0. 1.]]\n"]],"calls":[],"has_avx512":true,"packages":[],"crashed":false,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.819,"silent_seconds":0.082,"starved_seconds":0.0,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"mxnet"}',NULL,NULL);
INSERT INTO "runs" VALUES('5e14f90007a7f05f8b1c5f02c27d9dda4181a06a2936eec31eea339c76afa079','1.5.1-cpu','18714a9ca0bf5e8f','cell','plain',NULL,0,NULL,1,'the agent','2027-01-03 03:18:19.168272',19,'cpu',24,'done',1,NULL,NULL,'a worker',NULL,'2027-01-03 03:18:19.168498','2027-01-03 03:18:20.035737','2027-01-03 03:18:20.535393','{"output":"[[0. 1.]\n [0. 1.]]\n","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[4],"[[0. 1.]\n [0. 1.]]\n"]],"calls":[],"has_avx512":true,"packages":[],"crashed":false,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.475,"silent_seconds":0.051,"starved_seconds":0.0,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"mxnet"}',NULL,NULL);
INSERT INTO "runs" VALUES('7b6adb66f1638005388b8f610ce5c39b06545cc34a84d759127b68ab63f322c0','1.6.0-cpu',NULL,'cell','plain',NULL,0,NULL,1,'reporter','2027-01-03 03:18:20.603888',20,'cpu',20,'queued',0,NULL,NULL,NULL,NULL,'2027-01-03 03:18:20.604119',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "runs" VALUES('7b6adb66f1638005388b8f610ce5c39b06545cc34a84d759127b68ab63f322c0','1.5.1-cpu',NULL,'cell','plain',NULL,0,NULL,1,'reporter','2027-01-03 03:18:20.605073',21,'cpu',20,'queued',0,NULL,NULL,NULL,NULL,'2027-01-03 03:18:20.605237',NULL,NULL,NULL,NULL,NULL);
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
INSERT INTO "scripts" VALUES('5e14f90007a7f05f8b1c5f02c27d9dda4181a06a2936eec31eea339c76afa079','import mxnet as mx
x = mx.nd.ones((2, 3), dtype=''float32'')
y = mx.nd.topk(x, k=2)
print(y.asnumpy())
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
	right_result TEXT, control TEXT, summary TEXT, 
	CONSTRAINT fk_trials_issue_id FOREIGN KEY(issue_id) REFERENCES issues (id), 
	CONSTRAINT fk_trials_script_hash FOREIGN KEY(script_hash) REFERENCES scripts (hash)
);
INSERT INTO "trials" VALUES(1,6,'proposal','["torch-2.14.1-cpu"]',NULL,'the agent','It divides.',NULL,0,'2027-01-03 03:18:14.336902','581b0879181b14703468874a5e291d965daeb39b8e6f9555be5f4a04a89a7f58',NULL,NULL,NULL,NULL,'fails on no build so far.');
INSERT INTO "trials" VALUES(2,3,'proposal','["1.5.1-cpu","1.6.0-cpu"]',NULL,'the agent','Half floats.',NULL,0,'2027-01-03 03:18:19.125576','780926afcb6abe6f4b20c7841d99f4e923c4d644194074098db611aac01cc534',NULL,NULL,NULL,'{"script":{"code":"import mxnet as mx\nx = mx.nd.ones((2, 3), dtype=''float32'')\ny = mx.nd.topk(x, k=2)\nprint(y.asnumpy())\n","env":{},"args":[],"files":{},"packages":[]},"passes_on":["1.5.1-cpu"]}','fails on 1.5.1, passes on 1.6.0. It matches what the report pasted. Its control passes.');
INSERT INTO "trials" VALUES(3,3,'try','["1.5.1-cpu","1.6.0-cpu"]',NULL,'the agent',NULL,NULL,0,'2027-01-03 03:18:19.162955','5e14f90007a7f05f8b1c5f02c27d9dda4181a06a2936eec31eea339c76afa079',NULL,NULL,NULL,NULL,NULL);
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
INSERT INTO "writes" VALUES(1,5,'label','Labelled.','["crash"]',NULL,'the API token''s holder','b0060c2c4739dac2',1010,'{"severity":0,"digests":["f6d938504cdd","200a66eb4c82"],"recomputed_at":null}',NULL,0,NULL,'2027-01-03 03:18:18.725443','2027-01-03 03:18:18.754246');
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
CREATE INDEX ix_runs_build_id ON runs (build_id);
CREATE INDEX ix_runs_script_hash ON runs (script_hash);
CREATE INDEX ix_runs_author_admitted_at ON runs (author, admitted_at);
CREATE INDEX ix_runs_started_at ON runs (started_at);
CREATE INDEX ix_issues_digest ON issues (digest);
CREATE INDEX ix_issues_comments_are_due ON issues (comments_are_due);
CREATE INDEX ix_issues_rules_version ON issues (rules_version);
CREATE INDEX ix_issues_is_read ON issues (is_read);
CREATE INDEX ix_issues_clusters ON issues (cluster_id, state, repository_id, is_public, created_at, id);
CREATE INDEX ix_issues_changed_at ON issues (changed_at);
CREATE INDEX ix_issues_operator ON issues (operator);
CREATE INDEX ix_issues_is_stale ON issues (is_stale);
CREATE INDEX ix_issues_is_clustered ON issues (is_clustered);
CREATE INDEX ix_issues_kind ON issues (kind);
CREATE INDEX ix_revisions_issue_id ON revisions (issue_id);
CREATE INDEX ix_revisions_script_hash ON revisions (script_hash);
CREATE INDEX ix_requests_run_id ON requests (run_id);
CREATE INDEX ix_issues_library ON issues (library);
CREATE INDEX ix_trials_issue_id ON trials (issue_id);
CREATE INDEX ix_trials_kind ON trials (kind);
CREATE INDEX ix_trials_script_hash ON trials (script_hash);
CREATE INDEX ix_minimizations_issue_id ON minimizations (issue_id);
CREATE INDEX ix_issues_dates ON issues (created_at, id, state, status, regression, only_backend, flaky, is_waiting, decision, return_cause, repository_id, is_public, is_dated);
CREATE INDEX ix_writes_issue_id ON writes (issue_id);
CREATE INDEX ix_comparisons_issue_id ON comparisons (issue_id);
CREATE INDEX ix_issues_operators ON issues (state, operator, status, repository_id, is_public, operator_name);
CREATE INDEX ix_decisions_issue_id ON decisions (issue_id);
CREATE INDEX ix_decisions_created_at ON decisions (created_at);
CREATE INDEX ix_decisions_original_id ON decisions (original_id);
CREATE INDEX ix_runs_state_queue_priority_id_build_id ON runs (state, queue, priority, id, build_id);
CREATE INDEX ix_issues_introduced_by ON issues (introduced_by);
CREATE INDEX ix_issues_resolved_by ON issues (resolved_by);
CREATE INDEX ix_issues_has_open_claim ON issues (has_open_claim);
CREATE INDEX ix_drafts_issue_id ON drafts (issue_id);
CREATE INDEX ix_drafts_due_at ON drafts (due_at);
CREATE INDEX ix_drafts_answered_at ON drafts (answered_at);
CREATE INDEX ix_cells_build_id_issue_id ON cells (build_id, issue_id);
CREATE INDEX ix_issues_views ON issues (state, status, regression, only_backend, flaky, is_waiting, decision, return_cause, repository_id, is_public, created_at, changed_at, id, signal, is_wrong_result, cluster_id);
PRAGMA writable_schema=OFF;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('runs',21);
INSERT INTO "sqlite_sequence" VALUES('revisions',5);
INSERT INTO "sqlite_sequence" VALUES('jobs',23);
INSERT INTO "sqlite_sequence" VALUES('decisions',2);
INSERT INTO "sqlite_sequence" VALUES('deliveries',9);
INSERT INTO "sqlite_sequence" VALUES('trials',3);
INSERT INTO "sqlite_sequence" VALUES('writes',1);
INSERT INTO "sqlite_sequence" VALUES('libraries',1);
COMMIT;
