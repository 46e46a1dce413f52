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
INSERT INTO "actions" VALUES(1,NULL,'the API token''s holder','split cluster 2','2026-12-31 06:27:29.495210');
INSERT INTO "actions" VALUES(2,1,'the API token''s holder','merged another cluster into its own','2026-12-31 06:27:29.518348');
INSERT INTO "actions" VALUES(3,NULL,'the API token''s holder','renamed cluster 1','2026-12-31 06:27:29.537357');
INSERT INTO "actions" VALUES(4,2,'the API token''s holder','marked it as a question or request: “The kernel is too wide”','2026-12-31 06:27:29.548671');
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0004');
CREATE TABLE aliases (
	name TEXT NOT NULL, 
	repository_id INTEGER NOT NULL, 
	CONSTRAINT pk_aliases PRIMARY KEY (name), 
	CONSTRAINT fk_aliases_repository_id FOREIGN KEY(repository_id) REFERENCES repositories (id)
);
INSERT INTO "aliases" VALUES('acme/nets',1);
CREATE TABLE builds (
	name TEXT NOT NULL, 
	version TEXT NOT NULL, 
	backend VARCHAR(32) NOT NULL, 
	wheel TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	created_at DATETIME NOT NULL, library TEXT DEFAULT 'mxnet' NOT NULL, 
	CONSTRAINT pk_builds PRIMARY KEY (name)
);
INSERT INTO "builds" VALUES('my-fix','1.9.1','cpu','mxnet-1.9.1-py3-none-linux_x86_64.whl','ecdee2eabad4a4855d22d65980639dd0084f329264dcec204141da0efa928f15','2026-12-31 06:27:29.573183','mxnet');
CREATE TABLE candidates (
	issue_id INTEGER NOT NULL, 
	script_hash TEXT NOT NULL, 
	CONSTRAINT pk_candidates PRIMARY KEY (issue_id, script_hash), 
	CONSTRAINT fk_candidates_issue_id FOREIGN KEY(issue_id) REFERENCES issues (id), 
	CONSTRAINT fk_candidates_script_hash FOREIGN KEY(script_hash) REFERENCES scripts (hash)
);
INSERT INTO "candidates" VALUES(1,'780926afcb6abe6f4b20c7841d99f4e923c4d644194074098db611aac01cc534');
INSERT INTO "candidates" VALUES(2,'f80dcdfeb70bc6bcddd31b65fbc3e30f2712fd6c56f7f5c70986dbd0caf88208');
INSERT INTO "candidates" VALUES(5,'7b6adb66f1638005388b8f610ce5c39b06545cc34a84d759127b68ab63f322c0');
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
INSERT INTO "cells" VALUES(5,'1.5.1-cpu','queued',NULL,0,0,NULL);
INSERT INTO "cells" VALUES(5,'1.6.0-cpu','queued',NULL,0,0,NULL);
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
INSERT INTO "choices" VALUES(1,'split',2,NULL,'the API token''s holder','2026-12-31 06:27:29.488761',NULL,NULL);
INSERT INTO "choices" VALUES(2,'merge',2,NULL,'the API token''s holder','2026-12-31 06:27:29.513128',NULL,NULL);
INSERT INTO "choices" VALUES(3,'rename',1,'Half floats','the API token''s holder','2026-12-31 06:27:29.532751',NULL,NULL);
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
INSERT INTO "comments" VALUES(1,1,1003,'bob','It''s the same here; 100%.','2026-12-31 06:22:23.000000','2026-12-31 06:22:23.000000',0);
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
INSERT INTO "deliveries" VALUES(1,'84a2421d-7dd1-48ae-86b2-bebfb625fb7b','issues','opened','acme/nets',1001,1,'{"action": "opened", "issue": {"id": 1002, "number": 1, "title": "Zebra \u00e9", "body": "It crashes.\n\n```python\nimport mxnet as mx\nx = mx.nd.ones((2, 3), dtype=''float16'')\ny = mx.nd.topk(x, k=2)\nprint(y.asnumpy())\n```\n\n```\nmxnet.base.MXNetError: [21:32:08] src/operator/tensor/./ordering_op-inl.h:535: This operation does not support float16\n```\n", "user": {"id": 3877663347, "login": "ann", "type": "User", "html_url": "https://github.com/ann"}, "state": "open", "locked": false, "labels": [], "comments": 0, "author_association": "NONE", "created_at": "2026-12-31T06:22:22Z", "updated_at": "2026-12-31T06:22:22Z", "url": "https://api.github.com/repos/acme/nets/issues/1", "html_url": "https://github.com/acme/nets/issues/1"}, "repository": {"id": 1001, "name": "nets", "full_name": "acme/nets", "owner": {"id": 96778814, "login": "acme", "type": "User", "html_url": "https://github.com/acme"}, "private": false, "archived": false, "updated_at": "2026-12-31T06:22:21Z"}, "sender": {"id": 3877663347, "login": "ann", "type": "User", "html_url": "https://github.com/ann"}}','handled','2026-12-31 06:27:21.167590');
INSERT INTO "deliveries" VALUES(2,'8454ef5d-c4c2-4f62-8e9d-ba9cbfc5e5c3','issue_comment','created','acme/nets',1001,1,'{"action": "created", "issue": {"id": 1002, "number": 1, "title": "Zebra \u00e9", "body": "It crashes.\n\n```python\nimport mxnet as mx\nx = mx.nd.ones((2, 3), dtype=''float16'')\ny = mx.nd.topk(x, k=2)\nprint(y.asnumpy())\n```\n\n```\nmxnet.base.MXNetError: [21:32:08] src/operator/tensor/./ordering_op-inl.h:535: This operation does not support float16\n```\n", "user": {"id": 3877663347, "login": "ann", "type": "User", "html_url": "https://github.com/ann"}, "state": "open", "locked": false, "labels": [], "comments": 1, "author_association": "NONE", "created_at": "2026-12-31T06:22:22Z", "updated_at": "2026-12-31T06:22:23Z", "url": "https://api.github.com/repos/acme/nets/issues/1", "html_url": "https://github.com/acme/nets/issues/1"}, "repository": {"id": 1001, "name": "nets", "full_name": "acme/nets", "owner": {"id": 96778814, "login": "acme", "type": "User", "html_url": "https://github.com/acme"}, "private": false, "archived": false, "updated_at": "2026-12-31T06:22:21Z"}, "sender": {"id": 3877663347, "login": "ann", "type": "User", "html_url": "https://github.com/ann"}, "comment": {"id": 1003, "body": "It''s the same here; 100%.", "user": {"id": 4123767104, "login": "bob", "type": "User", "html_url": "https://github.com/bob"}, "author_association": "NONE", "created_at": "2026-12-31T06:22:23Z", "updated_at": "2026-12-31T06:22:23Z", "url": "https://api.github.com/repos/acme/nets/issues/comments/1003", "html_url": "https://github.com/acme/nets/issues/1#issuecomment-1003", "issue_url": "https://api.github.com/repos/acme/nets/issues/1"}}','handled','2026-12-31 06:27:21.703495');
INSERT INTO "deliveries" VALUES(3,'d9f7c36d-e969-43d6-ad04-9ed7c36e8a07','issues','opened','acme/nets',1001,2,'{"action": "opened", "issue": {"id": 1004, "number": 2, "title": "Crash 2", "body": "It crashes.\n\n```\nmxnet.base.MXNetError: [10:01:02] src/operator/nn/pooling.cc:145: Check failed: kernel_fits: the kernel is wider than the padded input\n```\n", "user": {"id": 1993793778, "login": "reporter", "type": "User", "html_url": "https://github.com/reporter"}, "state": "open", "locked": false, "labels": [], "comments": 0, "author_association": "NONE", "created_at": "2026-12-31T06:22:24Z", "updated_at": "2026-12-31T06:22:24Z", "url": "https://api.github.com/repos/acme/nets/issues/2", "html_url": "https://github.com/acme/nets/issues/2"}, "repository": {"id": 1001, "name": "nets", "full_name": "acme/nets", "owner": {"id": 96778814, "login": "acme", "type": "User", "html_url": "https://github.com/acme"}, "private": false, "archived": false, "updated_at": "2026-12-31T06:22:21Z"}, "sender": {"id": 1993793778, "login": "reporter", "type": "User", "html_url": "https://github.com/reporter"}}','handled','2026-12-31 06:27:21.749519');
INSERT INTO "deliveries" VALUES(4,'905e68a2-7fb4-45b8-bfd8-ede743608e36','issues','opened','acme/nets',1001,3,'{"action": "opened", "issue": {"id": 1005, "number": 3, "title": "Crash 3", "body": "It crashes.\n\n```\nmxnet.base.MXNetError: [21:32:08] src/operator/tensor/./ordering_op-inl.h:535: This operation does not support float16\n```\n", "user": {"id": 1993793778, "login": "reporter", "type": "User", "html_url": "https://github.com/reporter"}, "state": "open", "locked": false, "labels": [], "comments": 0, "author_association": "NONE", "created_at": "2026-12-31T06:22:25Z", "updated_at": "2026-12-31T06:22:25Z", "url": "https://api.github.com/repos/acme/nets/issues/3", "html_url": "https://github.com/acme/nets/issues/3"}, "repository": {"id": 1001, "name": "nets", "full_name": "acme/nets", "owner": {"id": 96778814, "login": "acme", "type": "User", "html_url": "https://github.com/acme"}, "private": false, "archived": false, "updated_at": "2026-12-31T06:22:21Z"}, "sender": {"id": 1993793778, "login": "reporter", "type": "User", "html_url": "https://github.com/reporter"}}','handled','2026-12-31 06:27:21.794860');
INSERT INTO "deliveries" VALUES(5,'20862bf1-8a95-4443-87be-1b4b1807b3a6','issues','opened','acme/nets',1001,4,'{"action": "opened", "issue": {"id": 1006, "number": 4, "title": "Crash 4", "body": "It crashes.\n\n```\nmxnet.base.MXNetError: [21:32:08] src/operator/tensor/./ordering_op-inl.h:535: This operation does not support float16\n```\n", "user": {"id": 1993793778, "login": "reporter", "type": "User", "html_url": "https://github.com/reporter"}, "state": "open", "locked": false, "labels": [], "comments": 0, "author_association": "NONE", "created_at": "2026-12-31T06:22:26Z", "updated_at": "2026-12-31T06:22:26Z", "url": "https://api.github.com/repos/acme/nets/issues/4", "html_url": "https://github.com/acme/nets/issues/4"}, "repository": {"id": 1001, "name": "nets", "full_name": "acme/nets", "owner": {"id": 96778814, "login": "acme", "type": "User", "html_url": "https://github.com/acme"}, "private": false, "archived": false, "updated_at": "2026-12-31T06:22:21Z"}, "sender": {"id": 1993793778, "login": "reporter", "type": "User", "html_url": "https://github.com/reporter"}}','handled','2026-12-31 06:27:21.831230');
INSERT INTO "deliveries" VALUES(6,'bbd764c7-6230-4af9-8042-debe2892f582','issues','opened','acme/nets',1001,5,'{"action": "opened", "issue": {"id": 1007, "number": 5, "title": "Crash 5", "body": "It crashes.\n\n```python\nimport numpy as np\nimport mxnet as mx\nempty = mx.nd.array(np.zeros((0, 6, 2)))\nmx.nd.LeakyReLU(empty, slope=0.1)\nmx.nd.waitall()\n```\n\n```\nFloating point exception (core dumped)\n```\n", "user": {"id": 1993793778, "login": "reporter", "type": "User", "html_url": "https://github.com/reporter"}, "state": "open", "locked": false, "labels": [], "comments": 0, "author_association": "NONE", "created_at": "2026-12-31T06:22:27Z", "updated_at": "2026-12-31T06:22:27Z", "url": "https://api.github.com/repos/acme/nets/issues/5", "html_url": "https://github.com/acme/nets/issues/5"}, "repository": {"id": 1001, "name": "nets", "full_name": "acme/nets", "owner": {"id": 96778814, "login": "acme", "type": "User", "html_url": "https://github.com/acme"}, "private": false, "archived": false, "updated_at": "2026-12-31T06:22:21Z"}, "sender": {"id": 1993793778, "login": "reporter", "type": "User", "html_url": "https://github.com/reporter"}}','handled','2026-12-31 06:27:29.577750');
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
INSERT INTO "documents" VALUES(5,'crash 5 sigfpe floating point exception core dumped it crashes python import numpy as np mxnet mx empty nd array zeros 0 6 2 leakyrelu slope 0·1 waitall leaky relu');
PRAGMA writable_schema=ON;
INSERT INTO sqlite_master(type,name,tbl_name,rootpage,sql)VALUES('table','documents_index','documents_index',0,'CREATE VIRTUAL TABLE documents_index USING fts5(words, content=documents, content_rowid=issue_id, tokenize=ascii, detail=none, columnsize=0)');
CREATE TABLE 'documents_index_config'(k PRIMARY KEY, v) WITHOUT ROWID;
INSERT INTO "documents_index_config" VALUES('version',4);
CREATE TABLE 'documents_index_data'(id INTEGER PRIMARY KEY, block BLOB);
INSERT INTO "documents_index_data" VALUES(1,X'058130');
INSERT INTO "documents_index_data" VALUES(10,X'000000000109090009010101020101030101040101050101060101070101080101090101');
INSERT INTO "documents_index_data" VALUES(137438953473,X'0000010A03303038010101310101013201020131010101330102013201010335333501010261730103056E756D70790101046261736501010763726173686573010104646F6573010204747970650101056572726F72010107666C6F6174313601010168010106696D706F72740102026E6C010201740101016B0101026D780103036E65740106056572726F720101026E6401020265740102026F740101046F6E65730102017001030765726174696F6E0107026F7201020772646572696E670101057072696E740102057974686F6E0101037372630102067570706F727401010674656E736F720102036869730102036F706B01010178010101790101057A65627261010102C3A90104050404040404060508070A0707080A040905040405060805050507040A050A08080609090606040408');
INSERT INTO "documents_index_data" VALUES(274877906945,X'0000017603303038010000010131010000020230300101013201000002013101000001013301000002013201000001033533350100000102617301000003056E756D70790100000104626173650100000107637261736865730100000104646F657301000002047479706501000001056572726F720100000107666C6F617431360100000101680100000203657265010106696D706F727401000002026E6C01000002017401000001016B01000001026D7801000003036E657401000006056572726F7201000001026E640100000202657401000002026F7401000001046F6E6573010000020170010000030765726174696F6E01000007026F72010000020772646572696E6701000001057072696E7401000002057974686F6E010000010173010203616D65010202726301000002067570706F7274010000010674656E736F7201000002026865010302697301000002036F706B01000001017801000001017901000001057A656272610100000102C3A9010000040706050606060608070A090C09090A0C06060B07060607080A07070709060C070C0A0A0406070B0B05070806060A');
INSERT INTO "documents_index_data" VALUES(412316860417,X'000000BA033030310202013202010231300202023435020101320201046261736502010263630202046865636B0202047261736802060265730201056572726F720201066661696C6564020203697473020105696E70757402020173020201740201066B65726E656C0201056D786E65740206056572726F720201036E65740202016E0201086F70657261746F720201067061646465640202066F6F6C696E670201037372630201047468616E02030165020105776964657202040504050504070507070508090608040409080806040B0909060704');
INSERT INTO "documents_index_data" VALUES(549755813889,X'000000AE03303038030102323103010133030201320301033533350301046261736503010563726173680306026573030104646F65730301056572726F72030107666C6F6174313603010168030103696E6C030201740301056D786E65740306056572726F720301036E65740302026F740301026F7003030765726174696F6E0307026F7203020772646572696E670301037372630302067570706F727403010674656E736F720302036869730304050504040607080507080A04060408080605050A050A060909');
INSERT INTO "documents_index_data" VALUES(687194767361,X'000000AF0330303804010232310401023332040101340401033533350401046261736504010563726173680406026573040104646F65730401056572726F72040107666C6F6174313604010168040103696E6C040201740401056D786E65740406056572726F720401036E65740402026F740401026F7004030765726174696F6E0407026F7204020772646572696E670401037372630402067570706F727404010674656E736F720402036869730404050505040607080507080A04060408080605050A050A060909');
INSERT INTO "documents_index_data" VALUES(824633720833,X'0000013303303031020000020132020000010231300200000202343502000001013202000001013302010161020201730203067363616C6172020104626173650200000102636302000002046865636B0200000204726173680200000602657302000001056572726F7202000001066661696C656402000002046972737402030274730200000106696D706F72740202046E70757402000002017302000002017402000001066B65726E656C02000001026D780203036E657402000006056572726F7202000001026E64020202657402000002016E02000001046F6E657302020770657261746F72020000010670616464656402000002066F6F6C696E67020000020472696E740201037372630200000202756D0201047468616E0200000301650200000202727902010577696465720200000407060707060404040909070909070A0B0707090906060B05080A050706070C0B0B070805090605');
INSERT INTO "documents_index_data" VALUES(962072674305,X'00000148033030310200000201320200000102313002000002023435020000010132020000010133020000010161020002017302000003067363616C61720200000104626173650200000102636302000002046865636B0200000204726173680200000602657302000001056572726F7202000001066661696C65640200000204697273740200030274730200000106696D706F727402000002046E70757402000002017302000002017402000001066B65726E656C02000001026D7802000003036E657402000006056572726F7202000001026E640200000202657402000002016E02000001046F6E6573020000020770657261746F72020000010670616464656402000002066F6F6C696E67020000020472696E7402000001037372630200000202756D02000001047468616E020000030165020000020272790200010577696465720200000407060707060605060B09070909070A0B08070B0906060B07080A070706090C0B0B090807090606');
INSERT INTO "documents_index_data" VALUES(1099511627777,X'000001CF033030380100000101310100000202303001000001013201000002013101000001013301000002013201000001033533350100000102617301000003056E756D7079010000010462617365010000010463616C6C0102046865636B0102066F6D707574650102067261736865730100000104646F657301000002047479706501000001056572726F72010000010866636F6D707574650102066C6F617431360100000101680100000203657265010000010A696D70657261746976650104036F727401000002026E6C0100000304766F6B650107026F700102017401000001016B01000001066D6F64756C650102017801000003036E657401000006056572726F7201000001026E640100000202657401000002026F7401000001046F6E6573010000020170010000030765726174696F6E01000007026F72010000020772646572696E6701000001057072696E74010000020375736801050866636F6D707574650102057974686F6E0100000101730100000203616D650100000202726301000002067570706F7274010000010674656E736F72010000020268650100000302697301000002036F706B01000001017801000001017901000001057A656272610100000102C3A9010000040706070606060608070A090707090B09090A0B0B06080D0807070506060906080A07070709060C070C0A060B0A0608070B0B07070806060A');
INSERT INTO "documents_index_data" VALUES(1236950581249,X'000000D0023030050203C2B731050101320501013505010136050105617272617905020173050104636F726505020472617368050602657305010664756D706564050105656D7074790502087863657074696F6E050108666C6F6174696E67050106696D706F7274050201740501056C65616B7905060472656C750501026D780503036E65740501026E6405020170050204756D7079050105706F696E740502057974686F6E05010472656C750501067369676670650502046C6F706505010777616974616C6C0501057A65726F7305040406040404080407070509080B0B09040807050605040708080709070A');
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
CREATE TABLE events (
	id INTEGER NOT NULL, 
	issue_id INTEGER NOT NULL, 
	status VARCHAR(32), 
	text TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_events PRIMARY KEY (id), 
	CONSTRAINT fk_events_issue_id FOREIGN KEY(issue_id) REFERENCES issues (id)
);
INSERT INTO "events" VALUES(1,2,'no_script','A failure is reported, but there is no script. Ask the reporter for a complete script that shows it.','2026-12-31 06:27:21.772281');
INSERT INTO "events" VALUES(2,3,'no_script','A failure is reported, but there is no script. Ask the reporter for a complete script that shows it.','2026-12-31 06:27:21.812726');
INSERT INTO "events" VALUES(3,4,'no_script','A failure is reported, but there is no script. Ask the reporter for a complete script that shows it.','2026-12-31 06:27:21.850777');
INSERT INTO "events" VALUES(4,2,'not_reproduced','Not reproduced on 1.5.1-cpu and 1.6.0-cpu.','2026-12-31 06:27:25.222134');
INSERT INTO "events" VALUES(5,1,'fixed','Fixed between 1.5.1 and 1.6.0. It passes on 1.6.0-cpu.','2026-12-31 06:27:29.453611');
INSERT INTO "events" VALUES(6,2,'not_a_crash','It reads as a question, a request or a discussion, so nothing is run. Kind corrected by the API token''s holder: The kernel is too wide','2026-12-31 06:27:29.560545');
CREATE TABLE files (
	digest TEXT NOT NULL, 
	data BLOB NOT NULL, 
	CONSTRAINT pk_files PRIMARY KEY (digest)
);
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
	evidence TEXT NOT NULL, agent_approved_by TEXT, 
	CONSTRAINT pk_issues PRIMARY KEY (id), 
	CONSTRAINT fk_issues_repository_id FOREIGN KEY(repository_id) REFERENCES repositories (id), 
	CONSTRAINT uq_issues_repository_id_number UNIQUE (repository_id, number)
);
INSERT INTO "issues" VALUES(1,1,1,NULL,'Zebra é',0,'ann','open','[]','[]','2026-12-31 06:22:22.000000','2026-12-31 06:22:23.000000',NULL,1,1,1,'["1.5.1-cpu","1.6.0-cpu"]',20,1,NULL,NULL,'ff974195fe2b',NULL,'fixed','Fixed between 1.5.1 and 1.6.0. It passes on 1.6.0-cpu.',0,NULL,0,0,'any','Fixed between 1.5.1 and 1.6.0. It passes on 1.6.0-cpu.','open','2026-12-31 06:27:29.453220','ordering_op-inl.h · This operation does not support float16 · topk','topk',1,1,1,0,1,0,0,0,0,1,NULL,'[]','topk','mxnet','crash',NULL,'It crashes.

```python
import mxnet as mx
x = mx.nd.ones((2, 3), dtype=''float16'')
y = mx.nd.topk(x, k=2)
print(y.asnumpy())
```

```
mxnet.base.MXNetError: [21:32:08] src/operator/tensor/./ordering_op-inl.h:535: This operation does not support float16
```
','{"candidates":[{"script":{"code":"import mxnet as mx\nx = mx.nd.ones((2, 3), dtype=''float16'')\ny = mx.nd.topk(x, k=2)\nprint(y.asnumpy())\n","env":{},"args":[],"files":{},"packages":[]},"origin":{"kind":"code_block","posts":[0]},"repairs":[],"requirements":[],"doubt":null,"part":0,"is_said_to_fail":false,"outputs":[],"adaptations":[],"avoided":[],"gpu_script":null}],"failure":{"kind":"check","message":"This operation does not support float16","signal":null,"exception":null,"file":"ordering_op-inl.h","line":535,"calls":[],"frames":[],"library":"mxnet"},"wanted_error":null,"version":null,"aborts":false,"all_failures":[],"kind":"crash","clues":[{"kind":"crash","source":"failure","words":"This operation does not support float16","weight":100.0},{"kind":"crash","source":"prose","words":"crashes","weight":2.5}],"has_prose":true,"may_be_wrong_result":false,"is_surely_wrong_result":false,"environment":{"versions":{},"blamed":null,"threads":null},"requirements":[],"blocks":[{"post":0,"position":1,"first_line":"x = mx.nd.ones((2, 3), dtype=''float16'')","doubt":null,"detail":"","part":0},{"post":0,"position":2,"first_line":"mxnet.base.MXNetError: [21:32:08] src/operator/tensor/./ordering_op-inl.h:535: T","doubt":"failure","detail":"","part":null}],"has_unrun_scripts":false,"other_cases":[],"needed_change":null,"unusable":null,"draft":null,"fault":null,"library":"mxnet"}','{"kind":"check","message":"This operation does not support float16","signal":null,"exception":null,"file":"ordering_op-inl.h","line":551,"calls":[{"file":"/opt/site-packages/mxnet/base.py","line":253,"function":"check_call","code":"raise MXNetError(py_str(_LIB.MXGetLastError()))"},{"file":"/opt/site-packages/mxnet/_ctypes/ndarray.py","line":92,"function":"_imperative_invoke","code":"ctypes.byref(out_stypes)))"},{"file":"<string>","line":80,"function":"topk","code":""},{"file":"script.py","line":3,"function":"<module>","code":"y = mx.nd.topk(x, k=2)"}],"frames":["mxnet::imperative::PushFCompute","mxnet::imperative::PushFCompute","mxnet::Imperative::InvokeOp","mxnet::Imperative::Invoke"],"library":"mxnet"}','{"keys":["check ordering_op this operation does not support float16","script 780926afcb6abe6f4b20c7841d99f4e923c4d644194074098db611aac01cc534"],"operator":"topk","reproduces_on":["1.5.1-cpu"],"passes_on":["1.6.0-cpu"],"is_vague":false}',NULL);
INSERT INTO "issues" VALUES(2,1,2,NULL,'Crash 2',0,'reporter','open','[]','[]','2026-12-31 06:22:24.000000','2026-12-31 06:22:24.000000',NULL,1,1,1,'[]',12,3,3,NULL,'ff974195fe2b',NULL,'not_a_crash','It reads as a question, a request or a discussion, so nothing is run. Kind corrected by the API token''s holder: The kernel is too wide',0,NULL,0,0,'any','It reads as a question, a request or a discussion, so nothing is run. Kind corrected by the API token''s holder: The kernel is too wide','open','2026-12-31 06:27:29.559914','pooling.cc · Check failed: kernel_fits: the kernel is wider than the padded input',NULL,1,1,1,0,1,0,0,0,0,0,NULL,'[]',NULL,'mxnet','none','{"kind":"none","note":"The kernel is too wide","author":"the API token''s holder"}','It crashes.

```
mxnet.base.MXNetError: [10:01:02] src/operator/nn/pooling.cc:145: Check failed: kernel_fits: the kernel is wider than the padded input
```
','{"candidates":[{"script":{"code":"import mxnet as mx\nprint(''the sum is'', mx.nd.ones(3).sum().asscalar())\n","env":{"OMP_NUM_THREADS":"1"},"args":["-v"],"files":{},"packages":[]},"origin":{"kind":"edit","posts":[]},"repairs":[],"requirements":[],"doubt":null,"part":0,"is_said_to_fail":false,"outputs":[],"adaptations":[],"avoided":[],"gpu_script":null}],"failure":{"kind":"check","message":"Check failed: kernel_fits: the kernel is wider than the padded input","signal":null,"exception":null,"file":"pooling.cc","line":145,"calls":[],"frames":[],"library":"mxnet"},"wanted_error":null,"version":null,"aborts":false,"all_failures":[],"kind":"none","clues":[{"kind":"crash","source":"failure","words":"Check failed: kernel_fits: the kernel is wider than the padded input","weight":100.0},{"kind":"crash","source":"title","words":"Crash","weight":5.0},{"kind":"crash","source":"prose","words":"crashes","weight":2.5}],"has_prose":true,"may_be_wrong_result":false,"is_surely_wrong_result":false,"environment":{"versions":{},"blamed":null,"threads":null},"requirements":[],"blocks":[],"has_unrun_scripts":false,"other_cases":[],"needed_change":null,"unusable":null,"draft":null,"fault":null,"library":"mxnet"}','{"kind":"check","message":"Check failed: kernel_fits: the kernel is wider than the padded input","signal":null,"exception":null,"file":"pooling.cc","line":145,"calls":[],"frames":[],"library":"mxnet"}','{"keys":[],"operator":null,"reproduces_on":[],"passes_on":[],"is_vague":false}',NULL);
INSERT INTO "issues" VALUES(3,1,3,NULL,'Crash 3',0,'reporter','open','[]','[]','2026-12-31 06:22:25.000000','2026-12-31 06:22:25.000000',NULL,1,1,1,'[]',20,NULL,NULL,NULL,'ff974195fe2b',NULL,'no_script','A failure is reported, but there is no script. Ask the reporter for a complete script that shows it.',0,NULL,0,0,NULL,'A failure is reported, but there is no script. Ask the reporter for a complete script that shows it.','open','2026-12-31 06:27:21.811990','ordering_op-inl.h · This operation does not support float16',NULL,1,1,1,0,1,0,0,0,0,0,NULL,'[]',NULL,'mxnet','crash',NULL,'It crashes.

```
mxnet.base.MXNetError: [21:32:08] src/operator/tensor/./ordering_op-inl.h:535: This operation does not support float16
```
','{"candidates":[],"failure":{"kind":"check","message":"This operation does not support float16","signal":null,"exception":null,"file":"ordering_op-inl.h","line":535,"calls":[],"frames":[],"library":"mxnet"},"wanted_error":null,"version":null,"aborts":false,"all_failures":[],"kind":"crash","clues":[{"kind":"crash","source":"failure","words":"This operation does not support float16","weight":100.0},{"kind":"crash","source":"title","words":"Crash","weight":5.0},{"kind":"crash","source":"prose","words":"crashes","weight":2.5}],"has_prose":true,"may_be_wrong_result":false,"is_surely_wrong_result":false,"environment":{"versions":{},"blamed":null,"threads":null},"requirements":[],"blocks":[{"post":0,"position":1,"first_line":"mxnet.base.MXNetError: [21:32:08] src/operator/tensor/./ordering_op-inl.h:535: T","doubt":"failure","detail":"","part":null}],"has_unrun_scripts":false,"other_cases":[],"needed_change":null,"unusable":null,"draft":null,"fault":null,"library":"mxnet"}','{"kind":"check","message":"This operation does not support float16","signal":null,"exception":null,"file":"ordering_op-inl.h","line":535,"calls":[],"frames":[],"library":"mxnet"}','{"keys":["check ordering_op this operation does not support float16"],"operator":null,"reproduces_on":[],"passes_on":[],"is_vague":true}',NULL);
INSERT INTO "issues" VALUES(4,1,4,NULL,'Crash 4',0,'reporter','open','[]','[]','2026-12-31 06:22:26.000000','2026-12-31 06:22:26.000000',NULL,1,1,1,'[]',20,NULL,NULL,NULL,'ff974195fe2b',NULL,'no_script','A failure is reported, but there is no script. Ask the reporter for a complete script that shows it.',0,NULL,0,0,NULL,'A failure is reported, but there is no script. Ask the reporter for a complete script that shows it.','open','2026-12-31 06:27:21.850001','ordering_op-inl.h · This operation does not support float16',NULL,3,1,1,0,1,0,0,0,0,0,NULL,'[]',NULL,'mxnet','crash',NULL,'It crashes.

```
mxnet.base.MXNetError: [21:32:08] src/operator/tensor/./ordering_op-inl.h:535: This operation does not support float16
```
','{"candidates":[],"failure":{"kind":"check","message":"This operation does not support float16","signal":null,"exception":null,"file":"ordering_op-inl.h","line":535,"calls":[],"frames":[],"library":"mxnet"},"wanted_error":null,"version":null,"aborts":false,"all_failures":[],"kind":"crash","clues":[{"kind":"crash","source":"failure","words":"This operation does not support float16","weight":100.0},{"kind":"crash","source":"title","words":"Crash","weight":5.0},{"kind":"crash","source":"prose","words":"crashes","weight":2.5}],"has_prose":true,"may_be_wrong_result":false,"is_surely_wrong_result":false,"environment":{"versions":{},"blamed":null,"threads":null},"requirements":[],"blocks":[{"post":0,"position":1,"first_line":"mxnet.base.MXNetError: [21:32:08] src/operator/tensor/./ordering_op-inl.h:535: T","doubt":"failure","detail":"","part":null}],"has_unrun_scripts":false,"other_cases":[],"needed_change":null,"unusable":null,"draft":null,"fault":null,"library":"mxnet"}','{"kind":"check","message":"This operation does not support float16","signal":null,"exception":null,"file":"ordering_op-inl.h","line":535,"calls":[],"frames":[],"library":"mxnet"}','{"keys":["check ordering_op this operation does not support float16"],"operator":null,"reproduces_on":[],"passes_on":[],"is_vague":true}',NULL);
INSERT INTO "issues" VALUES(5,1,5,NULL,'Crash 5',0,'reporter','open','[]','[]','2026-12-31 06:22:27.000000','2026-12-31 06:22:27.000000',NULL,1,1,1,'["1.5.1-cpu","1.6.0-cpu"]',20,4,NULL,NULL,'ff974195fe2b',NULL,'pending','It is being run (2 to go).',0,NULL,0,0,'any',NULL,'open','2026-12-31 06:27:29.615564','SIGFPE',NULL,NULL,1,1,0,1,0,0,0,0,0,NULL,'[]',NULL,'mxnet','crash',NULL,'It crashes.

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
','{"candidates":[{"script":{"code":"import numpy as np\nimport mxnet as mx\nempty = mx.nd.array(np.zeros((0, 6, 2)))\nmx.nd.LeakyReLU(empty, slope=0.1)\nmx.nd.waitall()\n","env":{},"args":[],"files":{},"packages":[]},"origin":{"kind":"code_block","posts":[0]},"repairs":[],"requirements":[],"doubt":null,"part":0,"is_said_to_fail":false,"outputs":[],"adaptations":[],"avoided":[],"gpu_script":null}],"failure":{"kind":"signal","message":"Floating point exception (core dumped)","signal":"SIGFPE","exception":null,"file":null,"line":null,"calls":[],"frames":[],"library":"mxnet"},"wanted_error":null,"version":null,"aborts":false,"all_failures":[],"kind":"crash","clues":[{"kind":"crash","source":"failure","words":"SIGFPE: Floating point exception (core dumped)","weight":100.0},{"kind":"crash","source":"title","words":"Crash","weight":5.0},{"kind":"crash","source":"prose","words":"crashes","weight":2.5}],"has_prose":true,"may_be_wrong_result":false,"is_surely_wrong_result":false,"environment":{"versions":{},"blamed":null,"threads":null},"requirements":[],"blocks":[{"post":0,"position":1,"first_line":"empty = mx.nd.array(np.zeros((0, 6, 2)))","doubt":null,"detail":"","part":0},{"post":0,"position":2,"first_line":"Floating point exception (core dumped)","doubt":"failure","detail":"","part":null}],"has_unrun_scripts":false,"other_cases":[],"needed_change":null,"unusable":null,"draft":null,"fault":null,"library":"mxnet"}','{"kind":"signal","message":"Floating point exception (core dumped)","signal":"SIGFPE","exception":null,"file":null,"line":null,"calls":[],"frames":[],"library":"mxnet"}','{"keys":[],"operator":null,"reproduces_on":[],"passes_on":[],"is_vague":false}',NULL);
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
INSERT INTO "observations" VALUES(1,'ff974195fe2b','{"outcome":{"output":"","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[4],"[[0. 1.]\n [0. 1.]]\n"]],"packages":[],"crashed":false,"missed_errors":false,"memory_mb":4096,"seconds":1.005,"silent_seconds":0.096,"starved_seconds":0.0,"idle_seconds":0.0,"harness":2,"sandbox":"bubblewrap","library":"mxnet"},"failures":[],"hidden":[],"staged":[],"shortage":null,"wants_arguments":false}');
INSERT INTO "observations" VALUES(2,'ff974195fe2b','{"outcome":{"output":"","exit_code":1,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":false,"was_idle":false,"raised":[],"printed":[],"packages":[],"crashed":false,"missed_errors":false,"memory_mb":4096,"seconds":0.449,"silent_seconds":0.058,"starved_seconds":0.0,"idle_seconds":0.3,"harness":2,"sandbox":"bubblewrap","library":"mxnet"},"failures":[{"kind":"check","message":"This operation does not support float16","signal":null,"exception":null,"file":"ordering_op-inl.h","line":551,"calls":[{"file":"/opt/site-packages/mxnet/base.py","line":253,"function":"check_call","code":"raise MXNetError(py_str(_LIB.MXGetLastError()))"},{"file":"/opt/site-packages/mxnet/ndarray/ndarray.py","line":1996,"function":"asnumpy","code":"ctypes.c_size_t(data.size)))"},{"file":"script.py","line":4,"function":"<module>","code":"print(y.asnumpy())"}],"frames":["mxnet::imperative::PushFCompute"],"library":"mxnet"}],"hidden":[],"staged":[],"shortage":null,"wants_arguments":false}');
INSERT INTO "observations" VALUES(5,'ff974195fe2b','{"outcome":{"output":"","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[2],"the sum is 3.0\n"]],"packages":[],"crashed":false,"missed_errors":false,"memory_mb":4096,"seconds":1.115,"silent_seconds":0.094,"starved_seconds":0.1,"idle_seconds":0.0,"harness":2,"sandbox":"bubblewrap","library":"mxnet"},"failures":[],"hidden":[],"staged":[],"shortage":null,"wants_arguments":false}');
INSERT INTO "observations" VALUES(6,'ff974195fe2b','{"outcome":{"output":"","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[2],"the sum is 3.0\n"]],"packages":[],"crashed":false,"missed_errors":false,"memory_mb":4096,"seconds":0.491,"silent_seconds":0.065,"starved_seconds":0.1,"idle_seconds":0.0,"harness":2,"sandbox":"bubblewrap","library":"mxnet"},"failures":[],"hidden":[],"staged":[],"shortage":null,"wants_arguments":false}');
INSERT INTO "observations" VALUES(7,'ff974195fe2b','{"outcome":{"output":"","exit_code":1,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":false,"was_idle":false,"raised":[],"printed":[],"packages":[],"crashed":false,"missed_errors":false,"memory_mb":4096,"seconds":0.449,"silent_seconds":0.058,"starved_seconds":0.0,"idle_seconds":0.3,"harness":2,"sandbox":"bubblewrap","library":"mxnet"},"failures":[{"kind":"check","message":"This operation does not support float16","signal":null,"exception":null,"file":"ordering_op-inl.h","line":551,"calls":[{"file":"/opt/site-packages/mxnet/base.py","line":253,"function":"check_call","code":"raise MXNetError(py_str(_LIB.MXGetLastError()))"},{"file":"/opt/site-packages/mxnet/ndarray/ndarray.py","line":1996,"function":"asnumpy","code":"ctypes.c_size_t(data.size)))"},{"file":"script.py","line":4,"function":"<module>","code":"print(y.asnumpy())"}],"frames":["mxnet::imperative::PushFCompute"],"library":"mxnet"}],"hidden":[],"staged":[],"shortage":null,"wants_arguments":false}');
INSERT INTO "observations" VALUES(8,'ff974195fe2b','{"outcome":{"output":"","exit_code":1,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":false,"was_idle":false,"raised":[],"printed":[],"packages":[],"crashed":false,"missed_errors":false,"memory_mb":4096,"seconds":0.449,"silent_seconds":0.058,"starved_seconds":0.0,"idle_seconds":0.3,"harness":2,"sandbox":"bubblewrap","library":"mxnet"},"failures":[{"kind":"check","message":"This operation does not support float16","signal":null,"exception":null,"file":"ordering_op-inl.h","line":551,"calls":[{"file":"/opt/site-packages/mxnet/base.py","line":253,"function":"check_call","code":"raise MXNetError(py_str(_LIB.MXGetLastError()))"},{"file":"/opt/site-packages/mxnet/ndarray/ndarray.py","line":1996,"function":"asnumpy","code":"ctypes.c_size_t(data.size)))"},{"file":"script.py","line":4,"function":"<module>","code":"print(y.asnumpy())"}],"frames":["mxnet::imperative::PushFCompute"],"library":"mxnet"}],"hidden":[],"staged":[],"shortage":null,"wants_arguments":false}');
INSERT INTO "observations" VALUES(9,'ff974195fe2b','{"outcome":{"output":"","exit_code":1,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":false,"was_idle":false,"raised":[],"printed":[],"packages":[],"crashed":false,"missed_errors":false,"memory_mb":4096,"seconds":0.45,"silent_seconds":0.061,"starved_seconds":0.0,"idle_seconds":0.4,"harness":2,"sandbox":"bubblewrap","library":"mxnet"},"failures":[{"kind":"check","message":"This operation does not support float16","signal":null,"exception":null,"file":"ordering_op-inl.h","line":551,"calls":[{"file":"/opt/site-packages/mxnet/base.py","line":253,"function":"check_call","code":"raise MXNetError(py_str(_LIB.MXGetLastError()))"},{"file":"/opt/site-packages/mxnet/_ctypes/ndarray.py","line":92,"function":"_imperative_invoke","code":"ctypes.byref(out_stypes)))"},{"file":"<string>","line":80,"function":"topk","code":""},{"file":"script.py","line":3,"function":"<module>","code":"y = mx.nd.topk(x, k=2)"}],"frames":["mxnet::imperative::PushFCompute","mxnet::imperative::PushFCompute","mxnet::Imperative::InvokeOp","mxnet::Imperative::Invoke"],"library":"mxnet"}],"hidden":[],"staged":[],"shortage":null,"wants_arguments":false}');
INSERT INTO "observations" VALUES(10,'ff974195fe2b','{"outcome":{"output":"","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[4],"[[0. 1.]\n [0. 1.]]\n"]],"packages":[],"crashed":false,"missed_errors":false,"memory_mb":4096,"seconds":1.005,"silent_seconds":0.096,"starved_seconds":0.0,"idle_seconds":0.0,"harness":2,"sandbox":"bubblewrap","library":"mxnet"},"failures":[],"hidden":[],"staged":[],"shortage":null,"wants_arguments":false}');
INSERT INTO "observations" VALUES(11,'ff974195fe2b','{"outcome":{"output":"","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[4],"[[0. 1.]\n [0. 1.]]\n"]],"packages":[],"crashed":false,"missed_errors":false,"memory_mb":4096,"seconds":1.005,"silent_seconds":0.096,"starved_seconds":0.0,"idle_seconds":0.0,"harness":2,"sandbox":"bubblewrap","library":"mxnet"},"failures":[],"hidden":[],"staged":[],"shortage":null,"wants_arguments":false}');
INSERT INTO "observations" VALUES(12,'ff974195fe2b','{"outcome":{"output":"","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[4],"[[0. 1.]\n [0. 1.]]\n"]],"packages":[],"crashed":false,"missed_errors":false,"memory_mb":4096,"seconds":1.005,"silent_seconds":0.096,"starved_seconds":0.0,"idle_seconds":0.0,"harness":2,"sandbox":"bubblewrap","library":"mxnet"},"failures":[],"hidden":[],"staged":[],"shortage":null,"wants_arguments":false}');
INSERT INTO "observations" VALUES(13,'ff974195fe2b','{"outcome":{"output":"","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[4],"[[0. 1.]\n [0. 1.]]\n"]],"packages":[],"crashed":false,"missed_errors":false,"memory_mb":4096,"seconds":1.005,"silent_seconds":0.096,"starved_seconds":0.0,"idle_seconds":0.0,"harness":2,"sandbox":"bubblewrap","library":"mxnet"},"failures":[],"hidden":[],"staged":[],"shortage":null,"wants_arguments":false}');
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
INSERT INTO "repositories" VALUES(1,'acme/nets',1001,0,'2026-12-31 06:22:21.000000',NULL,NULL,'2026-12-31 05:27:21.167590','2026-12-31 05:27:21.167590',NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-31 06:27:21.435337');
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
INSERT INTO "requests" VALUES(5,15,0);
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
INSERT INTO "revisions" VALUES(1,1,'780926afcb6abe6f4b20c7841d99f4e923c4d644194074098db611aac01cc534',NULL,'{"kind":"code_block","posts":[0]}','[]',NULL,'2026-12-31 06:27:21.672545',NULL,NULL);
INSERT INTO "revisions" VALUES(2,2,'9ceac4350389aa0211b36cc5659571d8ea7a2e96ff1c84bec0093823b39e1ba2',NULL,'{"kind":"edit","posts":[]}','[]','the API token''s holder','2026-12-31 06:27:21.934934',NULL,NULL);
INSERT INTO "revisions" VALUES(3,2,'f80dcdfeb70bc6bcddd31b65fbc3e30f2712fd6c56f7f5c70986dbd0caf88208',NULL,'{"kind":"edit","posts":[]}','[]','the API token''s holder','2026-12-31 06:27:21.988628',NULL,NULL);
INSERT INTO "revisions" VALUES(4,5,'7b6adb66f1638005388b8f610ce5c39b06545cc34a84d759127b68ab63f322c0',NULL,'{"kind":"code_block","posts":[0]}','[]',NULL,'2026-12-31 06:27:29.615890',NULL,NULL);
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
INSERT INTO "runs" VALUES('780926afcb6abe6f4b20c7841d99f4e923c4d644194074098db611aac01cc534','1.6.0-cpu','d98dea2130b89168','cell','plain',NULL,0,NULL,1,'ann','2026-12-31 06:27:21.665100',1,'cpu',20,'done',1,NULL,NULL,'a worker',NULL,'2026-12-31 06:27:21.666245','2026-12-31 06:27:25.225993','2026-12-31 06:27:26.972750','{"output":"[[0. 1.]\n [0. 1.]]\n","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[4],"[[0. 1.]\n [0. 1.]]\n"]],"packages":[],"crashed":false,"missed_errors":false,"memory_mb":4096,"seconds":1.005,"silent_seconds":0.096,"starved_seconds":0.0,"idle_seconds":0.0,"harness":2,"sandbox":"bubblewrap","library":"mxnet"}',NULL,NULL);
INSERT INTO "runs" VALUES('780926afcb6abe6f4b20c7841d99f4e923c4d644194074098db611aac01cc534','1.5.1-cpu','18714a9ca0bf5e8f','cell','plain',NULL,0,NULL,1,'ann','2026-12-31 06:27:21.668828',2,'cpu',20,'done',1,NULL,NULL,'a worker',NULL,'2026-12-31 06:27:21.669090','2026-12-31 06:27:26.981729','2026-12-31 06:27:28.182678','{"output":"Traceback (most recent call last):\n  File \"script.py\", line 4, in <module>\n    print(y.asnumpy())\n  File \"/opt/site-packages/mxnet/ndarray/ndarray.py\", line 1996, in asnumpy\n    ctypes.c_size_t(data.size)))\n  File \"/opt/site-packages/mxnet/base.py\", line 253, in check_call\n    raise MXNetError(py_str(_LIB.MXGetLastError()))\nmxnet.base.MXNetError: [06:27:28] src/operator/tensor/./ordering_op-inl.h:551: This operation does not support float16\nStack trace:\n  [bt] (0) /opt/site-packages/mxnet/libmxnet.so(+0x2795cb) [0x7fd09fa795cb]\n  [bt] (1) /opt/site-packages/mxnet/libmxnet.so(+0x226ad7e) [0x7fd0a1a6ad7e]\n  [bt] (2) /opt/site-packages/mxnet/libmxnet.so(mxnet::imperative::PushFCompute(std::function<void (nnvm::NodeAttrs const&, mxnet::OpContext const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&)> const&, nnvm::Op const*, nnvm::NodeAttrs const&, mxnet::Context const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::Resource, std::allocator<mxnet::Resource> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<unsigned int, std::allocator<unsigned int> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&)::{lambda(mxnet::RunContext)#1}::operator()(mxnet::RunContext) const+0x2e8) [0x7fd0a1c10228]\n  [bt] (3) /opt/site-packages/mxnet/libmxnet.so(+0x235e164) [0x7fd0a1b5e164]\n  [bt] (4) /opt/site-packages/mxnet/libmxnet.so(+0x236b1d9) [0x7fd0a1b6b1d9]\n  [bt] (5) /opt/site-packages/mxnet/libmxnet.so(+0x236e444) [0x7fd0a1b6e444]\n  [bt] (6) /opt/site-packages/mxnet/libmxnet.so(+0x23699e4) [0x7fd0a1b699e4]\n  [bt] (7) /opt/python/bin/../lib/libstdc++.so.6(+0xf5d0f) [0x7fd09f0f5d0f]\n  [bt] (8) /lib64/libc.so.6(+0x891f5) [0x7fd0aaad51f5]\n\n\n","exit_code":1,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":false,"was_idle":false,"raised":["Traceback (most recent call last):\n  File \"script.py\", line 4, in <module>\n    print(y.asnumpy())\n  File \"/opt/site-packages/mxnet/ndarray/ndarray.py\", line 1996, in asnumpy\n    ctypes.c_size_t(data.size)))\n  File \"/opt/site-packages/mxnet/base.py\", line 253, in check_call\n    raise MXNetError(py_str(_LIB.MXGetLastError()))\nmxnet.base.MXNetError: [06:27:28] src/operator/tensor/./ordering_op-inl.h:551: This operation does not support float16\nStack trace:\n  [bt] (0) /opt/site-packages/mxnet/libmxnet.so(+0x2795cb) [0x7fd09fa795cb]\n  [bt] (1) /opt/site-packages/mxnet/libmxnet.so(+0x226ad7e) [0x7fd0a1a6ad7e]\n  [bt] (2) /opt/site-packages/mxnet/libmxnet.so(mxnet::imperative::PushFCompute(std::function<void (nnvm::NodeAttrs const&, mxnet::OpContext const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&)> const&, nnvm::Op const*, nnvm::NodeAttrs const&, mxnet::Context const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::Resource, std::allocator<mxnet::Resource> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<unsigned int, std::allocator<unsigned int> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&)::{lambda(mxnet::RunContext)#1}::operator()(mxnet::RunContext) const+0x2e8) [0x7fd0a1c10228]\n  [bt] (3) /opt/site-packages/mxnet/libmxnet.so(+0x235e164) [0x7fd0a1b5e164]\n  [bt] (4) /opt/site-packages/mxnet/libmxnet.so(+0x236b1d9) [0x7fd0a1b6b1d9]\n  [bt] (5) /opt/site-packages/mxnet/libmxnet.so(+0x236e444) [0x7fd0a1b6e444]\n  [bt] (6) /opt/site-packages/mxnet/libmxnet.so(+0x23699e4) [0x7fd0a1b699e4]\n  [bt] (7) /opt/python/bin/../lib/libstdc++.so.6(+0xf5d0f) [0x7fd09f0f5d0f]\n  [bt] (8) /lib64/libc.so.6(+0x891f5) [0x7fd0aaad51f5]\n\n\n"],"printed":[],"packages":[],"crashed":false,"missed_errors":false,"memory_mb":4096,"seconds":0.449,"silent_seconds":0.058,"starved_seconds":0.0,"idle_seconds":0.3,"harness":2,"sandbox":"bubblewrap","library":"mxnet"}',NULL,NULL);
INSERT INTO "runs" VALUES('f80dcdfeb70bc6bcddd31b65fbc3e30f2712fd6c56f7f5c70986dbd0caf88208','1.6.0-cpu','d98dea2130b89168','cell','plain',NULL,0,NULL,1,NULL,'2026-12-31 06:27:22.007204',5,'cpu',12,'done',1,NULL,NULL,'a worker',NULL,'2026-12-31 06:27:22.007481','2026-12-31 06:27:22.020065','2026-12-31 06:27:23.958785','{"output":"the sum is 3.0\n","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[2],"the sum is 3.0\n"]],"packages":[],"crashed":false,"missed_errors":false,"memory_mb":4096,"seconds":1.115,"silent_seconds":0.094,"starved_seconds":0.1,"idle_seconds":0.0,"harness":2,"sandbox":"bubblewrap","library":"mxnet"}',NULL,NULL);
INSERT INTO "runs" VALUES('f80dcdfeb70bc6bcddd31b65fbc3e30f2712fd6c56f7f5c70986dbd0caf88208','1.5.1-cpu','18714a9ca0bf5e8f','cell','plain',NULL,0,NULL,1,NULL,'2026-12-31 06:27:22.008157',6,'cpu',12,'done',1,NULL,NULL,'a worker',NULL,'2026-12-31 06:27:22.008432','2026-12-31 06:27:23.975444','2026-12-31 06:27:25.215675','{"output":"the sum is 3.0\n","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[2],"the sum is 3.0\n"]],"packages":[],"crashed":false,"missed_errors":false,"memory_mb":4096,"seconds":0.491,"silent_seconds":0.065,"starved_seconds":0.1,"idle_seconds":0.0,"harness":2,"sandbox":"bubblewrap","library":"mxnet"}',NULL,NULL);
INSERT INTO "runs" VALUES('780926afcb6abe6f4b20c7841d99f4e923c4d644194074098db611aac01cc534','1.5.1-cpu','18714a9ca0bf5e8f','confirm','plain',NULL,0,NULL,1,'ann','2026-12-31 06:27:28.190272',7,'cpu',19,'done',1,NULL,NULL,'a worker',NULL,'2026-12-31 06:27:28.190498','2026-12-31 06:27:28.200679','2026-12-31 06:27:28.203669','{"output":"Traceback (most recent call last):\n  File \"script.py\", line 4, in <module>\n    print(y.asnumpy())\n  File \"/opt/site-packages/mxnet/ndarray/ndarray.py\", line 1996, in asnumpy\n    ctypes.c_size_t(data.size)))\n  File \"/opt/site-packages/mxnet/base.py\", line 253, in check_call\n    raise MXNetError(py_str(_LIB.MXGetLastError()))\nmxnet.base.MXNetError: [06:27:28] src/operator/tensor/./ordering_op-inl.h:551: This operation does not support float16\nStack trace:\n  [bt] (0) /opt/site-packages/mxnet/libmxnet.so(+0x2795cb) [0x7fd09fa795cb]\n  [bt] (1) /opt/site-packages/mxnet/libmxnet.so(+0x226ad7e) [0x7fd0a1a6ad7e]\n  [bt] (2) /opt/site-packages/mxnet/libmxnet.so(mxnet::imperative::PushFCompute(std::function<void (nnvm::NodeAttrs const&, mxnet::OpContext const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&)> const&, nnvm::Op const*, nnvm::NodeAttrs const&, mxnet::Context const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::Resource, std::allocator<mxnet::Resource> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<unsigned int, std::allocator<unsigned int> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&)::{lambda(mxnet::RunContext)#1}::operator()(mxnet::RunContext) const+0x2e8) [0x7fd0a1c10228]\n  [bt] (3) /opt/site-packages/mxnet/libmxnet.so(+0x235e164) [0x7fd0a1b5e164]\n  [bt] (4) /opt/site-packages/mxnet/libmxnet.so(+0x236b1d9) [0x7fd0a1b6b1d9]\n  [bt] (5) /opt/site-packages/mxnet/libmxnet.so(+0x236e444) [0x7fd0a1b6e444]\n  [bt] (6) /opt/site-packages/mxnet/libmxnet.so(+0x23699e4) [0x7fd0a1b699e4]\n  [bt] (7) /opt/python/bin/../lib/libstdc++.so.6(+0xf5d0f) [0x7fd09f0f5d0f]\n  [bt] (8) /lib64/libc.so.6(+0x891f5) [0x7fd0aaad51f5]\n\n\n","exit_code":1,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":false,"was_idle":false,"raised":["Traceback (most recent call last):\n  File \"script.py\", line 4, in <module>\n    print(y.asnumpy())\n  File \"/opt/site-packages/mxnet/ndarray/ndarray.py\", line 1996, in asnumpy\n    ctypes.c_size_t(data.size)))\n  File \"/opt/site-packages/mxnet/base.py\", line 253, in check_call\n    raise MXNetError(py_str(_LIB.MXGetLastError()))\nmxnet.base.MXNetError: [06:27:28] src/operator/tensor/./ordering_op-inl.h:551: This operation does not support float16\nStack trace:\n  [bt] (0) /opt/site-packages/mxnet/libmxnet.so(+0x2795cb) [0x7fd09fa795cb]\n  [bt] (1) /opt/site-packages/mxnet/libmxnet.so(+0x226ad7e) [0x7fd0a1a6ad7e]\n  [bt] (2) /opt/site-packages/mxnet/libmxnet.so(mxnet::imperative::PushFCompute(std::function<void (nnvm::NodeAttrs const&, mxnet::OpContext const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&)> const&, nnvm::Op const*, nnvm::NodeAttrs const&, mxnet::Context const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::Resource, std::allocator<mxnet::Resource> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<unsigned int, std::allocator<unsigned int> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&)::{lambda(mxnet::RunContext)#1}::operator()(mxnet::RunContext) const+0x2e8) [0x7fd0a1c10228]\n  [bt] (3) /opt/site-packages/mxnet/libmxnet.so(+0x235e164) [0x7fd0a1b5e164]\n  [bt] (4) /opt/site-packages/mxnet/libmxnet.so(+0x236b1d9) [0x7fd0a1b6b1d9]\n  [bt] (5) /opt/site-packages/mxnet/libmxnet.so(+0x236e444) [0x7fd0a1b6e444]\n  [bt] (6) /opt/site-packages/mxnet/libmxnet.so(+0x23699e4) [0x7fd0a1b699e4]\n  [bt] (7) /opt/python/bin/../lib/libstdc++.so.6(+0xf5d0f) [0x7fd09f0f5d0f]\n  [bt] (8) /lib64/libc.so.6(+0x891f5) [0x7fd0aaad51f5]\n\n\n"],"printed":[],"packages":[],"crashed":false,"missed_errors":false,"memory_mb":4096,"seconds":0.449,"silent_seconds":0.058,"starved_seconds":0.0,"idle_seconds":0.3,"harness":2,"sandbox":"bubblewrap","library":"mxnet"}',NULL,NULL);
INSERT INTO "runs" VALUES('780926afcb6abe6f4b20c7841d99f4e923c4d644194074098db611aac01cc534','1.5.1-cpu','18714a9ca0bf5e8f','confirm','plain',NULL,0,NULL,1,'ann','2026-12-31 06:27:28.191319',8,'cpu',19,'done',1,NULL,NULL,'a worker',NULL,'2026-12-31 06:27:28.191488','2026-12-31 06:27:28.211487','2026-12-31 06:27:28.214432','{"output":"Traceback (most recent call last):\n  File \"script.py\", line 4, in <module>\n    print(y.asnumpy())\n  File \"/opt/site-packages/mxnet/ndarray/ndarray.py\", line 1996, in asnumpy\n    ctypes.c_size_t(data.size)))\n  File \"/opt/site-packages/mxnet/base.py\", line 253, in check_call\n    raise MXNetError(py_str(_LIB.MXGetLastError()))\nmxnet.base.MXNetError: [06:27:28] src/operator/tensor/./ordering_op-inl.h:551: This operation does not support float16\nStack trace:\n  [bt] (0) /opt/site-packages/mxnet/libmxnet.so(+0x2795cb) [0x7fd09fa795cb]\n  [bt] (1) /opt/site-packages/mxnet/libmxnet.so(+0x226ad7e) [0x7fd0a1a6ad7e]\n  [bt] (2) /opt/site-packages/mxnet/libmxnet.so(mxnet::imperative::PushFCompute(std::function<void (nnvm::NodeAttrs const&, mxnet::OpContext const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&)> const&, nnvm::Op const*, nnvm::NodeAttrs const&, mxnet::Context const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::Resource, std::allocator<mxnet::Resource> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<unsigned int, std::allocator<unsigned int> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&)::{lambda(mxnet::RunContext)#1}::operator()(mxnet::RunContext) const+0x2e8) [0x7fd0a1c10228]\n  [bt] (3) /opt/site-packages/mxnet/libmxnet.so(+0x235e164) [0x7fd0a1b5e164]\n  [bt] (4) /opt/site-packages/mxnet/libmxnet.so(+0x236b1d9) [0x7fd0a1b6b1d9]\n  [bt] (5) /opt/site-packages/mxnet/libmxnet.so(+0x236e444) [0x7fd0a1b6e444]\n  [bt] (6) /opt/site-packages/mxnet/libmxnet.so(+0x23699e4) [0x7fd0a1b699e4]\n  [bt] (7) /opt/python/bin/../lib/libstdc++.so.6(+0xf5d0f) [0x7fd09f0f5d0f]\n  [bt] (8) /lib64/libc.so.6(+0x891f5) [0x7fd0aaad51f5]\n\n\n","exit_code":1,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":false,"was_idle":false,"raised":["Traceback (most recent call last):\n  File \"script.py\", line 4, in <module>\n    print(y.asnumpy())\n  File \"/opt/site-packages/mxnet/ndarray/ndarray.py\", line 1996, in asnumpy\n    ctypes.c_size_t(data.size)))\n  File \"/opt/site-packages/mxnet/base.py\", line 253, in check_call\n    raise MXNetError(py_str(_LIB.MXGetLastError()))\nmxnet.base.MXNetError: [06:27:28] src/operator/tensor/./ordering_op-inl.h:551: This operation does not support float16\nStack trace:\n  [bt] (0) /opt/site-packages/mxnet/libmxnet.so(+0x2795cb) [0x7fd09fa795cb]\n  [bt] (1) /opt/site-packages/mxnet/libmxnet.so(+0x226ad7e) [0x7fd0a1a6ad7e]\n  [bt] (2) /opt/site-packages/mxnet/libmxnet.so(mxnet::imperative::PushFCompute(std::function<void (nnvm::NodeAttrs const&, mxnet::OpContext const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&)> const&, nnvm::Op const*, nnvm::NodeAttrs const&, mxnet::Context const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::Resource, std::allocator<mxnet::Resource> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<unsigned int, std::allocator<unsigned int> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&)::{lambda(mxnet::RunContext)#1}::operator()(mxnet::RunContext) const+0x2e8) [0x7fd0a1c10228]\n  [bt] (3) /opt/site-packages/mxnet/libmxnet.so(+0x235e164) [0x7fd0a1b5e164]\n  [bt] (4) /opt/site-packages/mxnet/libmxnet.so(+0x236b1d9) [0x7fd0a1b6b1d9]\n  [bt] (5) /opt/site-packages/mxnet/libmxnet.so(+0x236e444) [0x7fd0a1b6e444]\n  [bt] (6) /opt/site-packages/mxnet/libmxnet.so(+0x23699e4) [0x7fd0a1b699e4]\n  [bt] (7) /opt/python/bin/../lib/libstdc++.so.6(+0xf5d0f) [0x7fd09f0f5d0f]\n  [bt] (8) /lib64/libc.so.6(+0x891f5) [0x7fd0aaad51f5]\n\n\n"],"printed":[],"packages":[],"crashed":false,"missed_errors":false,"memory_mb":4096,"seconds":0.449,"silent_seconds":0.058,"starved_seconds":0.0,"idle_seconds":0.3,"harness":2,"sandbox":"bubblewrap","library":"mxnet"}',NULL,NULL);
INSERT INTO "runs" VALUES('780926afcb6abe6f4b20c7841d99f4e923c4d644194074098db611aac01cc534','1.5.1-cpu','18714a9ca0bf5e8f','diagnose','synchronous',NULL,0,NULL,1,'ann','2026-12-31 06:27:28.192275',9,'cpu',19,'done',1,NULL,NULL,'a worker',NULL,'2026-12-31 06:27:28.192445','2026-12-31 06:27:28.228992','2026-12-31 06:27:29.397389','{"output":"[06:27:29] src/engine/engine.cc:55: MXNet start using engine: NaiveEngine\nTraceback (most recent call last):\n  File \"script.py\", line 3, in <module>\n    y = mx.nd.topk(x, k=2)\n  File \"<string>\", line 80, in topk\n  File \"/opt/site-packages/mxnet/_ctypes/ndarray.py\", line 92, in _imperative_invoke\n    ctypes.byref(out_stypes)))\n  File \"/opt/site-packages/mxnet/base.py\", line 253, in check_call\n    raise MXNetError(py_str(_LIB.MXGetLastError()))\nmxnet.base.MXNetError: [06:27:29] src/operator/tensor/./ordering_op-inl.h:551: This operation does not support float16\nStack trace:\n  [bt] (0) /opt/site-packages/mxnet/libmxnet.so(+0x2795cb) [0x7f2fe80795cb]\n  [bt] (1) /opt/site-packages/mxnet/libmxnet.so(+0x226ad7e) [0x7f2fea06ad7e]\n  [bt] (2) /opt/site-packages/mxnet/libmxnet.so(mxnet::imperative::PushFCompute(std::function<void (nnvm::NodeAttrs const&, mxnet::OpContext const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&)> const&, nnvm::Op const*, nnvm::NodeAttrs const&, mxnet::Context const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::Resource, std::allocator<mxnet::Resource> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<unsigned int, std::allocator<unsigned int> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&)::{lambda(mxnet::RunContext)#1}::operator()(mxnet::RunContext) const+0x2e8) [0x7f2fea210228]\n  [bt] (3) /opt/site-packages/mxnet/libmxnet.so(+0x2355f34) [0x7f2fea155f34]\n  [bt] (4) /opt/site-packages/mxnet/libmxnet.so(+0x2357d56) [0x7f2fea157d56]\n  [bt] (5) /opt/site-packages/mxnet/libmxnet.so(+0x235712f) [0x7f2fea15712f]\n  [bt] (6) /opt/site-packages/mxnet/libmxnet.so(mxnet::imperative::PushFCompute(std::function<void (nnvm::NodeAttrs const&, mxnet::OpContext const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&)> const&, nnvm::Op const*, nnvm::NodeAttrs const&, mxnet::Context const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::Resource, std::allocator<mxnet::Resource> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<unsigned int, std::allocator<unsigned int> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&)+0x34d) [0x7f2fea20f5dd]\n  [bt] (7) /opt/site-packages/mxnet/libmxnet.so(mxnet::Imperative::InvokeOp(mxnet::Context const&, nnvm::NodeAttrs const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&, mxnet::DispatchMode, mxnet::OpStatePtr)+0x2bc) [0x7f2fea213b5c]\n  [bt] (8) /opt/site-packages/mxnet/libmxnet.so(mxnet::Imperative::Invoke(mxnet::Context const&, nnvm::NodeAttrs const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&)+0x25b) [0x7f2fea21494b]\n\n\n","exit_code":1,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":false,"was_idle":false,"raised":["Traceback (most recent call last):\n  File \"script.py\", line 3, in <module>\n    y = mx.nd.topk(x, k=2)\n  File \"<string>\", line 80, in topk\n  File \"/opt/site-packages/mxnet/_ctypes/ndarray.py\", line 92, in _imperative_invoke\n    ctypes.byref(out_stypes)))\n  File \"/opt/site-packages/mxnet/base.py\", line 253, in check_call\n    raise MXNetError(py_str(_LIB.MXGetLastError()))\nmxnet.base.MXNetError: [06:27:29] src/operator/tensor/./ordering_op-inl.h:551: This operation does not support float16\nStack trace:\n  [bt] (0) /opt/site-packages/mxnet/libmxnet.so(+0x2795cb) [0x7f2fe80795cb]\n  [bt] (1) /opt/site-packages/mxnet/libmxnet.so(+0x226ad7e) [0x7f2fea06ad7e]\n  [bt] (2) /opt/site-packages/mxnet/libmxnet.so(mxnet::imperative::PushFCompute(std::function<void (nnvm::NodeAttrs const&, mxnet::OpContext const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&)> const&, nnvm::Op const*, nnvm::NodeAttrs const&, mxnet::Context const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::Resource, std::allocator<mxnet::Resource> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<unsigned int, std::allocator<unsigned int> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&)::{lambda(mxnet::RunContext)#1}::operator()(mxnet::RunContext) const+0x2e8) [0x7f2fea210228]\n  [bt] (3) /opt/site-packages/mxnet/libmxnet.so(+0x2355f34) [0x7f2fea155f34]\n  [bt] (4) /opt/site-packages/mxnet/libmxnet.so(+0x2357d56) [0x7f2fea157d56]\n  [bt] (5) /opt/site-packages/mxnet/libmxnet.so(+0x235712f) [0x7f2fea15712f]\n  [bt] (6) /opt/site-packages/mxnet/libmxnet.so(mxnet::imperative::PushFCompute(std::function<void (nnvm::NodeAttrs const&, mxnet::OpContext const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&)> const&, nnvm::Op const*, nnvm::NodeAttrs const&, mxnet::Context const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::Resource, std::allocator<mxnet::Resource> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<unsigned int, std::allocator<unsigned int> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&)+0x34d) [0x7f2fea20f5dd]\n  [bt] (7) /opt/site-packages/mxnet/libmxnet.so(mxnet::Imperative::InvokeOp(mxnet::Context const&, nnvm::NodeAttrs const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&, mxnet::DispatchMode, mxnet::OpStatePtr)+0x2bc) [0x7f2fea213b5c]\n  [bt] (8) /opt/site-packages/mxnet/libmxnet.so(mxnet::Imperative::Invoke(mxnet::Context const&, nnvm::NodeAttrs const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&)+0x25b) [0x7f2fea21494b]\n\n\n"],"printed":[],"packages":[],"crashed":false,"missed_errors":false,"memory_mb":4096,"seconds":0.45,"silent_seconds":0.061,"starved_seconds":0.0,"idle_seconds":0.4,"harness":2,"sandbox":"bubblewrap","library":"mxnet"}',NULL,NULL);
INSERT INTO "runs" VALUES('780926afcb6abe6f4b20c7841d99f4e923c4d644194074098db611aac01cc534','1.6.0-cpu','d98dea2130b89168','confirm','plain',NULL,0,NULL,1,'ann','2026-12-31 06:27:28.220506',10,'cpu',19,'done',1,NULL,NULL,'a worker',NULL,'2026-12-31 06:27:28.220708','2026-12-31 06:27:29.410612','2026-12-31 06:27:29.413310','{"output":"[[0. 1.]\n [0. 1.]]\n","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[4],"[[0. 1.]\n [0. 1.]]\n"]],"packages":[],"crashed":false,"missed_errors":false,"memory_mb":4096,"seconds":1.005,"silent_seconds":0.096,"starved_seconds":0.0,"idle_seconds":0.0,"harness":2,"sandbox":"bubblewrap","library":"mxnet"}',NULL,NULL);
INSERT INTO "runs" VALUES('780926afcb6abe6f4b20c7841d99f4e923c4d644194074098db611aac01cc534','1.6.0-cpu','d98dea2130b89168','confirm','plain',NULL,0,NULL,1,'ann','2026-12-31 06:27:28.221489',11,'cpu',19,'done',1,NULL,NULL,'a worker',NULL,'2026-12-31 06:27:28.221653','2026-12-31 06:27:29.423298','2026-12-31 06:27:29.425795','{"output":"[[0. 1.]\n [0. 1.]]\n","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[4],"[[0. 1.]\n [0. 1.]]\n"]],"packages":[],"crashed":false,"missed_errors":false,"memory_mb":4096,"seconds":1.005,"silent_seconds":0.096,"starved_seconds":0.0,"idle_seconds":0.0,"harness":2,"sandbox":"bubblewrap","library":"mxnet"}',NULL,NULL);
INSERT INTO "runs" VALUES('780926afcb6abe6f4b20c7841d99f4e923c4d644194074098db611aac01cc534','1.6.0-cpu','d98dea2130b89168','confirm','plain',NULL,0,NULL,1,'ann','2026-12-31 06:27:28.222363',12,'cpu',19,'done',1,NULL,NULL,'a worker',NULL,'2026-12-31 06:27:28.222522','2026-12-31 06:27:29.434265','2026-12-31 06:27:29.436673','{"output":"[[0. 1.]\n [0. 1.]]\n","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[4],"[[0. 1.]\n [0. 1.]]\n"]],"packages":[],"crashed":false,"missed_errors":false,"memory_mb":4096,"seconds":1.005,"silent_seconds":0.096,"starved_seconds":0.0,"idle_seconds":0.0,"harness":2,"sandbox":"bubblewrap","library":"mxnet"}',NULL,NULL);
INSERT INTO "runs" VALUES('780926afcb6abe6f4b20c7841d99f4e923c4d644194074098db611aac01cc534','1.6.0-cpu','d98dea2130b89168','confirm','plain',NULL,0,NULL,1,'ann','2026-12-31 06:27:28.223198',13,'cpu',19,'done',1,NULL,NULL,'a worker',NULL,'2026-12-31 06:27:28.223358','2026-12-31 06:27:29.445305','2026-12-31 06:27:29.447786','{"output":"[[0. 1.]\n [0. 1.]]\n","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[4],"[[0. 1.]\n [0. 1.]]\n"]],"packages":[],"crashed":false,"missed_errors":false,"memory_mb":4096,"seconds":1.005,"silent_seconds":0.096,"starved_seconds":0.0,"idle_seconds":0.0,"harness":2,"sandbox":"bubblewrap","library":"mxnet"}',NULL,NULL);
INSERT INTO "runs" VALUES('7b6adb66f1638005388b8f610ce5c39b06545cc34a84d759127b68ab63f322c0','1.6.0-cpu',NULL,'cell','plain',NULL,0,NULL,1,'reporter','2026-12-31 06:27:29.612083',14,'cpu',20,'queued',0,NULL,NULL,NULL,NULL,'2026-12-31 06:27:29.612368',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "runs" VALUES('7b6adb66f1638005388b8f610ce5c39b06545cc34a84d759127b68ab63f322c0','1.5.1-cpu',NULL,'cell','plain',NULL,0,NULL,1,'reporter','2026-12-31 06:27:29.613522',15,'cpu',20,'queued',0,NULL,NULL,NULL,NULL,'2026-12-31 06:27:29.613709',NULL,NULL,NULL,NULL,NULL);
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
CREATE INDEX ix_runs_author_admitted_at ON runs (author, admitted_at);
CREATE INDEX ix_runs_script_hash ON runs (script_hash);
CREATE INDEX ix_runs_state_queue_priority_id ON runs (state, queue, priority, id);
CREATE INDEX ix_runs_build_id ON runs (build_id);
CREATE INDEX ix_runs_started_at ON runs (started_at);
CREATE INDEX ix_issues_changed_at ON issues (changed_at);
CREATE INDEX ix_issues_clusters ON issues (cluster_id, state, repository_id, is_public, created_at, id);
CREATE INDEX ix_issues_views ON issues (state, status, regression, only_backend, flaky, is_waiting, repository_id, is_public, created_at, changed_at, id);
CREATE INDEX ix_issues_is_stale ON issues (is_stale);
CREATE INDEX ix_issues_rules_version ON issues (rules_version);
CREATE INDEX ix_issues_digest ON issues (digest);
CREATE INDEX ix_issues_is_read ON issues (is_read);
CREATE INDEX ix_issues_operator ON issues (operator);
CREATE INDEX ix_issues_comments_are_due ON issues (comments_are_due);
CREATE INDEX ix_issues_dates ON issues (created_at, id, state, status, regression, only_backend, flaky, is_waiting, repository_id, is_public, is_dated);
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
PRAGMA writable_schema=OFF;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('runs',15);
INSERT INTO "sqlite_sequence" VALUES('revisions',4);
INSERT INTO "sqlite_sequence" VALUES('deliveries',6);
INSERT INTO "sqlite_sequence" VALUES('jobs',13);
COMMIT;
