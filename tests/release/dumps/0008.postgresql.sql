SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

SET default_tablespace = '';

SET default_table_access_method = heap;

CREATE TABLE public.actions (
    id integer NOT NULL,
    issue_id integer,
    actor text NOT NULL,
    description text NOT NULL,
    created_at timestamp without time zone NOT NULL,
    note text
);


CREATE SEQUENCE public.actions_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE public.actions_id_seq OWNED BY public.actions.id;


CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);


CREATE TABLE public.aliases (
    name text NOT NULL,
    repository_id integer NOT NULL
);


CREATE TABLE public.builds (
    name text NOT NULL,
    version text NOT NULL,
    backend character varying(32) NOT NULL,
    wheel text NOT NULL,
    digest text NOT NULL,
    created_at timestamp without time zone NOT NULL,
    library text DEFAULT 'mxnet'::text NOT NULL
);


CREATE TABLE public.candidates (
    issue_id integer NOT NULL,
    script_hash text NOT NULL
);


CREATE TABLE public.cells (
    issue_id integer NOT NULL,
    build_id text NOT NULL,
    verdict character varying(32) NOT NULL,
    settled character varying(32),
    runs integer NOT NULL,
    reproductions integer NOT NULL,
    signal text
);


CREATE TABLE public.choices (
    id integer NOT NULL,
    kind character varying(32) NOT NULL,
    cluster_id integer NOT NULL,
    name text,
    author text,
    created_at timestamp without time zone NOT NULL,
    undone_at timestamp without time zone,
    first_rename_id integer
);


CREATE SEQUENCE public.choices_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE public.choices_id_seq OWNED BY public.choices.id;


CREATE TABLE public.chosen (
    choice_id integer NOT NULL,
    issue_id integer NOT NULL,
    moves boolean NOT NULL,
    joined_later boolean DEFAULT false NOT NULL
);


CREATE TABLE public.clusters (
    id integer NOT NULL,
    anchor_id integer NOT NULL,
    name text,
    named_by integer
);


CREATE SEQUENCE public.clusters_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE public.clusters_id_seq OWNED BY public.clusters.id;


CREATE TABLE public.comments (
    id integer NOT NULL,
    issue_id integer NOT NULL,
    github_id bigint,
    author text,
    body text NOT NULL,
    created_at timestamp without time zone,
    updated_at timestamp without time zone,
    is_deleted boolean NOT NULL,
    is_hidden boolean DEFAULT false NOT NULL
);


CREATE SEQUENCE public.comments_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE public.comments_id_seq OWNED BY public.comments.id;


CREATE TABLE public.commit_ranges (
    older text NOT NULL,
    newer text NOT NULL,
    found text NOT NULL
);


CREATE TABLE public.comparisons (
    build_id text NOT NULL,
    issue_id integer NOT NULL,
    baseline_id text NOT NULL,
    revision_id integer NOT NULL,
    effect character varying(32) NOT NULL,
    before character varying(32) NOT NULL,
    after character varying(32) NOT NULL,
    reason text NOT NULL,
    created_at timestamp without time zone NOT NULL
);


CREATE TABLE public.decisions (
    id integer NOT NULL,
    issue_id integer NOT NULL,
    decision character varying(32),
    note text,
    original_id integer,
    author text NOT NULL,
    created_at timestamp without time zone NOT NULL,
    undone_by text,
    undone_at timestamp without time zone,
    known text NOT NULL,
    return_cause character varying(32),
    returned_at timestamp without time zone
);


CREATE SEQUENCE public.decisions_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE public.decisions_id_seq OWNED BY public.decisions.id;


CREATE TABLE public.deliveries (
    id integer NOT NULL,
    guid text NOT NULL,
    event text NOT NULL,
    action text NOT NULL,
    repository text NOT NULL,
    repository_github_id bigint,
    number integer,
    payload text,
    result text,
    received_at timestamp without time zone NOT NULL
);


CREATE SEQUENCE public.deliveries_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE public.deliveries_id_seq OWNED BY public.deliveries.id;


CREATE TABLE public.documents (
    issue_id integer NOT NULL,
    words text NOT NULL,
    vector tsvector GENERATED ALWAYS AS (array_to_tsvector(string_to_array(words, ' '::text))) STORED
);


CREATE TABLE public.drafts (
    id integer NOT NULL,
    issue_id integer NOT NULL,
    text_digest text NOT NULL,
    asked_by text,
    model text,
    tokens integer NOT NULL,
    failures integer NOT NULL,
    note text,
    due_at timestamp without time zone,
    answered_at timestamp without time zone,
    messages text
);


CREATE SEQUENCE public.drafts_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE public.drafts_id_seq OWNED BY public.drafts.id;


CREATE TABLE public.events (
    id integer NOT NULL,
    issue_id integer NOT NULL,
    status character varying(32),
    text text NOT NULL,
    created_at timestamp without time zone NOT NULL
);


CREATE SEQUENCE public.events_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE public.events_id_seq OWNED BY public.events.id;


CREATE TABLE public.files (
    digest text NOT NULL,
    data bytea NOT NULL
);


CREATE TABLE public.health_checks (
    id integer NOT NULL,
    checked_at timestamp without time zone NOT NULL
);


CREATE TABLE public.issues (
    id integer NOT NULL,
    repository_id integer NOT NULL,
    number integer NOT NULL,
    digest text,
    title text NOT NULL,
    is_script boolean NOT NULL,
    author text,
    state text NOT NULL,
    labels text NOT NULL,
    sources text NOT NULL,
    created_at timestamp without time zone NOT NULL,
    updated_at timestamp without time zone,
    moved_to text,
    from_github boolean NOT NULL,
    is_read boolean NOT NULL,
    wants_runs boolean NOT NULL,
    build_ids text NOT NULL,
    priority integer NOT NULL,
    revision_id integer,
    edit_id integer,
    overruling text,
    rules_version text NOT NULL,
    version text,
    status character varying(32) NOT NULL,
    summary text NOT NULL,
    regression boolean NOT NULL,
    only_backend character varying(32),
    flaky boolean NOT NULL,
    is_waiting boolean NOT NULL,
    runs_on character varying(32),
    last_conclusion text,
    last_state text,
    changed_at timestamp without time zone NOT NULL,
    signature text,
    operator text,
    cluster_id integer,
    is_clustered boolean NOT NULL,
    body text,
    report text NOT NULL,
    failure text,
    evidence text NOT NULL,
    is_public boolean DEFAULT false NOT NULL,
    is_sample boolean DEFAULT false NOT NULL,
    is_dated boolean DEFAULT false NOT NULL,
    may_get_comment boolean DEFAULT false NOT NULL,
    comments_are_due boolean DEFAULT false NOT NULL,
    must_erase boolean DEFAULT false NOT NULL,
    is_stale boolean DEFAULT false NOT NULL,
    comment_count integer,
    listed_at timestamp without time zone,
    asked_builds text DEFAULT '[]'::text NOT NULL,
    operator_name text,
    library text DEFAULT 'mxnet'::text NOT NULL,
    kind character varying(32) DEFAULT 'crash'::character varying NOT NULL,
    kind_correction text,
    agent_approved_by text,
    decision character varying(32),
    return_cause character varying(32),
    signal text,
    introduced_by text,
    resolved_by text,
    dismissals text DEFAULT '{}'::text NOT NULL,
    is_wrong_result boolean DEFAULT false NOT NULL,
    has_open_claim boolean DEFAULT false NOT NULL
);


CREATE SEQUENCE public.issues_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE public.issues_id_seq OWNED BY public.issues.id;


CREATE TABLE public.jobs (
    kind character varying(32) NOT NULL,
    subject integer NOT NULL,
    repository_id integer,
    due_at timestamp without time zone,
    id integer NOT NULL,
    queue text NOT NULL,
    priority integer NOT NULL,
    state character varying(32) NOT NULL,
    attempts integer NOT NULL,
    lease text,
    lease_ends_at timestamp without time zone,
    worker text,
    note text,
    created_at timestamp without time zone NOT NULL,
    started_at timestamp without time zone,
    ended_at timestamp without time zone
);


CREATE SEQUENCE public.jobs_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE public.jobs_id_seq OWNED BY public.jobs.id;


CREATE TABLE public.labels (
    name text NOT NULL,
    issue_id integer NOT NULL
);


CREATE TABLE public.libraries (
    id integer NOT NULL,
    name text NOT NULL,
    record text NOT NULL,
    revision text NOT NULL
);


CREATE SEQUENCE public.libraries_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE public.libraries_id_seq OWNED BY public.libraries.id;


CREATE TABLE public.minimizations (
    run_id integer NOT NULL,
    issue_id integer NOT NULL,
    failure text,
    control_id text,
    summary text
);


CREATE TABLE public.observations (
    run_id integer NOT NULL,
    rules_version text NOT NULL,
    found text
);


CREATE TABLE public.own_comments (
    issue_id integer NOT NULL,
    nonce text NOT NULL,
    github_id bigint,
    text text,
    refusal text,
    is_unsure boolean DEFAULT false NOT NULL,
    failure text
);


CREATE TABLE public.policy (
    id integer NOT NULL,
    rules text NOT NULL,
    settings text NOT NULL
);


CREATE TABLE public.published_files (
    issue_id integer NOT NULL,
    digest text NOT NULL
);


CREATE TABLE public.repositories (
    id integer NOT NULL,
    name text NOT NULL,
    github_id bigint,
    is_private boolean NOT NULL,
    described_at timestamp without time zone,
    backfill character varying(32),
    sync_stage character varying(32),
    issues_since timestamp without time zone,
    comments_since timestamp without time zone,
    next_page text,
    sync_tried_at timestamp without time zone,
    synced_at timestamp without time zone,
    check_began_at timestamp without time zone,
    check_since timestamp without time zone,
    checked_at timestamp without time zone,
    failed_pages integer DEFAULT 0 NOT NULL
);


CREATE SEQUENCE public.repositories_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE public.repositories_id_seq OWNED BY public.repositories.id;


CREATE TABLE public.requests (
    issue_id integer NOT NULL,
    run_id integer NOT NULL,
    trial_id integer DEFAULT 0 NOT NULL
);


CREATE TABLE public.reruns (
    id integer NOT NULL,
    issue_id integer NOT NULL,
    build_id text,
    priority integer NOT NULL
);


CREATE SEQUENCE public.reruns_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE public.reruns_id_seq OWNED BY public.reruns.id;


CREATE TABLE public.revisions (
    id integer NOT NULL,
    issue_id integer NOT NULL,
    script_hash text NOT NULL,
    expected text,
    origin text NOT NULL,
    repairs text NOT NULL,
    author text,
    created_at timestamp without time zone NOT NULL,
    wrong_result text,
    right_result text
);


CREATE SEQUENCE public.revisions_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE public.revisions_id_seq OWNED BY public.revisions.id;


CREATE TABLE public.runs (
    script_hash text NOT NULL,
    build_id text NOT NULL,
    fingerprint text,
    purpose character varying(32) NOT NULL,
    host text,
    is_pruned boolean NOT NULL,
    hold character varying(32),
    needs_approval boolean NOT NULL,
    author text,
    admitted_at timestamp without time zone,
    id integer NOT NULL,
    queue text NOT NULL,
    priority integer NOT NULL,
    state character varying(32) NOT NULL,
    attempts integer NOT NULL,
    lease text,
    lease_ends_at timestamp without time zone,
    worker text,
    note text,
    created_at timestamp without time zone NOT NULL,
    started_at timestamp without time zone,
    ended_at timestamp without time zone,
    outcome text,
    live_output text,
    mode character varying(32) DEFAULT 'plain'::character varying NOT NULL,
    pins text
);


CREATE SEQUENCE public.runs_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE public.runs_id_seq OWNED BY public.runs.id;


CREATE TABLE public.scripts (
    hash text NOT NULL,
    code text NOT NULL,
    env text NOT NULL,
    args text NOT NULL,
    approved_by text,
    files text DEFAULT '{}'::text NOT NULL,
    packages text DEFAULT '[]'::text NOT NULL
);


CREATE TABLE public.sign_ins (
    digest text NOT NULL,
    login text,
    github_id bigint,
    ends_at timestamp without time zone NOT NULL
);


CREATE TABLE public.suspects (
    key text NOT NULL,
    found text
);


CREATE TABLE public.terms (
    term text NOT NULL,
    issue_id integer NOT NULL,
    is_key boolean NOT NULL
);


CREATE TABLE public.trials (
    id integer NOT NULL,
    issue_id integer NOT NULL,
    kind character varying(32) NOT NULL,
    build_ids text NOT NULL,
    base_hash text,
    author text,
    note text,
    rejected_by text,
    is_active boolean NOT NULL,
    created_at timestamp without time zone NOT NULL,
    script_hash text NOT NULL,
    expected text,
    wrong_result text,
    right_result text,
    control text,
    summary text
);


CREATE SEQUENCE public.trials_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE public.trials_id_seq OWNED BY public.trials.id;


CREATE TABLE public.wheel_chunks (
    digest text NOT NULL,
    "position" integer NOT NULL,
    data bytea NOT NULL
);


CREATE TABLE public.workers (
    name text NOT NULL,
    queues text NOT NULL,
    slots integer NOT NULL,
    host text,
    refusals text NOT NULL,
    problem text,
    alive_until timestamp without time zone NOT NULL
);


CREATE TABLE public.writes (
    id integer NOT NULL,
    issue_id integer NOT NULL,
    kind character varying(32) NOT NULL,
    comment text NOT NULL,
    names text NOT NULL,
    original_id integer,
    author text NOT NULL,
    nonce text NOT NULL,
    comment_id bigint,
    known text NOT NULL,
    changed_after text,
    is_discarded boolean NOT NULL,
    problem text,
    created_at timestamp without time zone NOT NULL,
    done_at timestamp without time zone
);


CREATE SEQUENCE public.writes_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE public.writes_id_seq OWNED BY public.writes.id;


ALTER TABLE ONLY public.actions ALTER COLUMN id SET DEFAULT nextval('public.actions_id_seq'::regclass);


ALTER TABLE ONLY public.choices ALTER COLUMN id SET DEFAULT nextval('public.choices_id_seq'::regclass);


ALTER TABLE ONLY public.clusters ALTER COLUMN id SET DEFAULT nextval('public.clusters_id_seq'::regclass);


ALTER TABLE ONLY public.comments ALTER COLUMN id SET DEFAULT nextval('public.comments_id_seq'::regclass);


ALTER TABLE ONLY public.decisions ALTER COLUMN id SET DEFAULT nextval('public.decisions_id_seq'::regclass);


ALTER TABLE ONLY public.deliveries ALTER COLUMN id SET DEFAULT nextval('public.deliveries_id_seq'::regclass);


ALTER TABLE ONLY public.drafts ALTER COLUMN id SET DEFAULT nextval('public.drafts_id_seq'::regclass);


ALTER TABLE ONLY public.events ALTER COLUMN id SET DEFAULT nextval('public.events_id_seq'::regclass);


ALTER TABLE ONLY public.issues ALTER COLUMN id SET DEFAULT nextval('public.issues_id_seq'::regclass);


ALTER TABLE ONLY public.jobs ALTER COLUMN id SET DEFAULT nextval('public.jobs_id_seq'::regclass);


ALTER TABLE ONLY public.libraries ALTER COLUMN id SET DEFAULT nextval('public.libraries_id_seq'::regclass);


ALTER TABLE ONLY public.repositories ALTER COLUMN id SET DEFAULT nextval('public.repositories_id_seq'::regclass);


ALTER TABLE ONLY public.reruns ALTER COLUMN id SET DEFAULT nextval('public.reruns_id_seq'::regclass);


ALTER TABLE ONLY public.revisions ALTER COLUMN id SET DEFAULT nextval('public.revisions_id_seq'::regclass);


ALTER TABLE ONLY public.runs ALTER COLUMN id SET DEFAULT nextval('public.runs_id_seq'::regclass);


ALTER TABLE ONLY public.trials ALTER COLUMN id SET DEFAULT nextval('public.trials_id_seq'::regclass);


ALTER TABLE ONLY public.writes ALTER COLUMN id SET DEFAULT nextval('public.writes_id_seq'::regclass);


INSERT INTO public.actions VALUES (1, NULL, 'the API token''s holder', 'split cluster 2', '2027-01-03 03:18:21.752007', NULL);
INSERT INTO public.actions VALUES (2, 1, 'the API token''s holder', 'merged another cluster into its own', '2027-01-03 03:18:21.798533', NULL);
INSERT INTO public.actions VALUES (3, NULL, 'the API token''s holder', 'renamed cluster 1', '2027-01-03 03:18:21.82372', NULL);
INSERT INTO public.actions VALUES (4, 2, 'the API token''s holder', 'marked it as a question or request', '2027-01-03 03:18:21.840833', 'The kernel is too wide');
INSERT INTO public.actions VALUES (5, 6, 'the agent', 'proposed a script', '2027-01-03 03:18:22.153815', NULL);
INSERT INTO public.actions VALUES (6, 5, 'the API token''s holder', 'chose to label it on GitHub', '2027-01-03 03:18:22.420851', NULL);
INSERT INTO public.actions VALUES (7, 7, 'the API token''s holder', 'dismissed a claim from the description', '2027-01-03 03:18:22.616947', NULL);
INSERT INTO public.actions VALUES (8, 4, 'the API token''s holder', 'asked the model for a script', '2027-01-03 03:18:22.668335', NULL);
INSERT INTO public.actions VALUES (9, 3, 'the agent', 'proposed a script', '2027-01-03 03:18:22.889569', NULL);


INSERT INTO public.alembic_version VALUES ('0008');


INSERT INTO public.aliases VALUES ('acme/nets', 1);
INSERT INTO public.aliases VALUES ('pytorch/pytorch', 2);


INSERT INTO public.builds VALUES ('my-fix', '1.9.1', 'cpu', 'mxnet-1.9.1-py3-none-linux_x86_64.whl', 'ecdee2eabad4a4855d22d65980639dd0084f329264dcec204141da0efa928f15', '2027-01-03 03:18:21.890261', 'mxnet');


INSERT INTO public.candidates VALUES (1, '780926afcb6abe6f4b20c7841d99f4e923c4d644194074098db611aac01cc534');
INSERT INTO public.candidates VALUES (2, 'f80dcdfeb70bc6bcddd31b65fbc3e30f2712fd6c56f7f5c70986dbd0caf88208');
INSERT INTO public.candidates VALUES (5, 'c577084ba045a8e4a647ed45573bf5f4cf36d57631f245751922eb6926fa1ffb');
INSERT INTO public.candidates VALUES (8, '7b6adb66f1638005388b8f610ce5c39b06545cc34a84d759127b68ab63f322c0');


INSERT INTO public.cells VALUES (2, '1.6.0-cpu', 'passed', 'passed', 1, 0, NULL);
INSERT INTO public.cells VALUES (2, '1.5.1-cpu', 'passed', 'passed', 1, 0, NULL);
INSERT INTO public.cells VALUES (1, '1.5.1-cpu', 'reproduced', 'reproduced', 3, 3, NULL);
INSERT INTO public.cells VALUES (1, '1.6.0-cpu', 'passed', 'passed', 5, 0, NULL);
INSERT INTO public.cells VALUES (5, 'torch-2.14.1-cpu', 'other_failure', 'other_failure', 1, 0, 'SIGFPE');
INSERT INTO public.cells VALUES (8, '1.5.1-cpu', 'queued', NULL, 0, 0, NULL);
INSERT INTO public.cells VALUES (8, '1.6.0-cpu', 'queued', NULL, 0, 0, NULL);


INSERT INTO public.choices VALUES (1, 'split', 2, NULL, 'the API token''s holder', '2027-01-03 03:18:21.734233', NULL, NULL);
INSERT INTO public.choices VALUES (2, 'merge', 2, NULL, 'the API token''s holder', '2027-01-03 03:18:21.785383', NULL, NULL);
INSERT INTO public.choices VALUES (3, 'rename', 1, 'Half floats', 'the API token''s holder', '2027-01-03 03:18:21.810553', NULL, NULL);


INSERT INTO public.chosen VALUES (1, 1, false, false);
INSERT INTO public.chosen VALUES (1, 3, false, false);
INSERT INTO public.chosen VALUES (1, 4, true, false);
INSERT INTO public.chosen VALUES (2, 1, false, false);
INSERT INTO public.chosen VALUES (2, 2, true, false);
INSERT INTO public.chosen VALUES (2, 3, false, false);
INSERT INTO public.chosen VALUES (3, 1, false, false);
INSERT INTO public.chosen VALUES (3, 2, false, false);
INSERT INTO public.chosen VALUES (3, 3, false, false);


INSERT INTO public.clusters VALUES (2, 3, NULL, NULL);
INSERT INTO public.clusters VALUES (3, 4, NULL, NULL);
INSERT INTO public.clusters VALUES (1, 2, 'Half floats', 3);
INSERT INTO public.clusters VALUES (4, 5, NULL, NULL);
INSERT INTO public.clusters VALUES (5, 7, NULL, NULL);


INSERT INTO public.comments VALUES (1, 1, 1003, 'bob', 'It''s the same here; 100%.', '2027-01-03 03:13:23', '2027-01-03 03:13:23', false, false);
INSERT INTO public.comments VALUES (2, 5, 1010, 'crashgrid-bot', '<!-- crashgrid e6ec965244fd02cf -->
Labelled.', '2027-01-03 03:13:30', '2027-01-03 03:13:30', false, false);


INSERT INTO public.comparisons VALUES ('1.5.1-cpu', 1, '1.6.0-cpu', 1, 'broke', 'passed', 'reproduced', 'It was compared.', '2027-01-03 03:18:22.514572');


INSERT INTO public.decisions VALUES (1, 5, 'confirmed', 'For the next release', NULL, 'the API token''s holder', '2027-01-03 03:18:22.323954', NULL, NULL, '{"severity":0,"digests":["f6d938504cdd","200a66eb4c82"],"recomputed_at":null}', NULL, NULL);
INSERT INTO public.decisions VALUES (2, 6, 'duplicate', NULL, 5, 'the API token''s holder', '2027-01-03 03:18:22.362943', NULL, NULL, '{"severity":0,"digests":["f6d938504cdd"],"recomputed_at":null}', NULL, NULL);


INSERT INTO public.deliveries VALUES (1, 'b1ca0363-2d47-42df-8811-429855e57083', 'issues', 'opened', 'acme/nets', 1001, 1, '{"action": "opened", "issue": {"id": 1002, "number": 1, "title": "Zebra \u00e9", "body": "It crashes.\n\n```python\nimport mxnet as mx\nx = mx.nd.ones((2, 3), dtype=''float16'')\ny = mx.nd.topk(x, k=2)\nprint(y.asnumpy())\n```\n\n```\nmxnet.base.MXNetError: [21:32:08] src/operator/tensor/./ordering_op-inl.h:535: This operation does not support float16\n```\n", "user": {"id": 3877663347, "login": "ann", "type": "User", "html_url": "https://github.com/ann"}, "state": "open", "locked": false, "labels": [], "assignees": [], "comments": 0, "author_association": "NONE", "created_at": "2019-11-30T23:55:14Z", "updated_at": "2027-01-03T03:13:22Z", "url": "https://api.github.com/repos/acme/nets/issues/1", "html_url": "https://github.com/acme/nets/issues/1"}, "repository": {"id": 1001, "name": "nets", "full_name": "acme/nets", "owner": {"id": 96778814, "login": "acme", "type": "User", "html_url": "https://github.com/acme"}, "private": false, "archived": false, "updated_at": "2027-01-03T03:13:21Z"}, "sender": {"id": 3877663347, "login": "ann", "type": "User", "html_url": "https://github.com/ann"}}', 'handled', '2027-01-03 03:18:20.840103');
INSERT INTO public.deliveries VALUES (2, '26beb05a-6a6e-4601-8bff-3d894d6f6d9d', 'issue_comment', 'created', 'acme/nets', 1001, 1, '{"action": "created", "issue": {"id": 1002, "number": 1, "title": "Zebra \u00e9", "body": "It crashes.\n\n```python\nimport mxnet as mx\nx = mx.nd.ones((2, 3), dtype=''float16'')\ny = mx.nd.topk(x, k=2)\nprint(y.asnumpy())\n```\n\n```\nmxnet.base.MXNetError: [21:32:08] src/operator/tensor/./ordering_op-inl.h:535: This operation does not support float16\n```\n", "user": {"id": 3877663347, "login": "ann", "type": "User", "html_url": "https://github.com/ann"}, "state": "open", "locked": false, "labels": [], "assignees": [], "comments": 1, "author_association": "NONE", "created_at": "2019-11-30T23:55:14Z", "updated_at": "2027-01-03T03:13:23Z", "url": "https://api.github.com/repos/acme/nets/issues/1", "html_url": "https://github.com/acme/nets/issues/1"}, "repository": {"id": 1001, "name": "nets", "full_name": "acme/nets", "owner": {"id": 96778814, "login": "acme", "type": "User", "html_url": "https://github.com/acme"}, "private": false, "archived": false, "updated_at": "2027-01-03T03:13:21Z"}, "sender": {"id": 3877663347, "login": "ann", "type": "User", "html_url": "https://github.com/ann"}, "comment": {"id": 1003, "body": "It''s the same here; 100%.", "user": {"id": 4123767104, "login": "bob", "type": "User", "html_url": "https://github.com/bob"}, "author_association": "NONE", "minimized": null, "created_at": "2027-01-03T03:13:23Z", "updated_at": "2027-01-03T03:13:23Z", "url": "https://api.github.com/repos/acme/nets/issues/comments/1003", "html_url": "https://github.com/acme/nets/issues/1#issuecomment-1003", "issue_url": "https://api.github.com/repos/acme/nets/issues/1"}}', 'handled', '2027-01-03 03:18:20.98786');
INSERT INTO public.deliveries VALUES (7, '80d4260b-43e4-44e2-8772-b039e0414dce', 'issues', 'opened', 'pytorch/pytorch', 1007, 2, '{"action": "opened", "issue": {"id": 1009, "number": 2, "title": "Torch 2", "body": "It crashes.\n\n```\nSegmentation fault\n```\n", "user": {"id": 1993793778, "login": "reporter", "type": "User", "html_url": "https://github.com/reporter"}, "state": "open", "locked": false, "labels": [], "assignees": [], "comments": 0, "author_association": "NONE", "created_at": "2019-11-30T23:55:21Z", "updated_at": "2027-01-03T03:13:29Z", "url": "https://api.github.com/repos/pytorch/pytorch/issues/2", "html_url": "https://github.com/pytorch/pytorch/issues/2"}, "repository": {"id": 1007, "name": "pytorch", "full_name": "pytorch/pytorch", "owner": {"id": 1760730934, "login": "pytorch", "type": "User", "html_url": "https://github.com/pytorch"}, "private": false, "archived": false, "updated_at": "2027-01-03T03:13:27Z"}, "sender": {"id": 1993793778, "login": "reporter", "type": "User", "html_url": "https://github.com/reporter"}}', 'handled', '2027-01-03 03:18:21.9779');
INSERT INTO public.deliveries VALUES (8, '21c7d31f-37ce-445c-bc82-21cf68fccd97', 'issues', 'opened', 'acme/nets', 1001, 9, '{"action": "opened", "issue": {"id": 1011, "number": 9, "title": "Crash 9", "body": "It crashes.\n\n```\nmxnet.base.MXNetError: [11:12:13] src/io/image_io.cc:212: Check failed: stream.good(): record file ends before its index says\n```\n", "user": {"id": 1993793778, "login": "reporter", "type": "User", "html_url": "https://github.com/reporter"}, "state": "open", "locked": false, "labels": [], "assignees": [], "comments": 0, "author_association": "NONE", "created_at": "2019-11-30T23:55:24Z", "updated_at": "2027-01-03T03:13:32Z", "url": "https://api.github.com/repos/acme/nets/issues/9", "html_url": "https://github.com/acme/nets/issues/9"}, "repository": {"id": 1001, "name": "nets", "full_name": "acme/nets", "owner": {"id": 96778814, "login": "acme", "type": "User", "html_url": "https://github.com/acme"}, "private": false, "archived": false, "updated_at": "2027-01-03T03:13:21Z"}, "sender": {"id": 1993793778, "login": "reporter", "type": "User", "html_url": "https://github.com/reporter"}}', 'handled', '2027-01-03 03:18:22.540533');
INSERT INTO public.deliveries VALUES (3, '1a3eb74a-ec7f-4071-8e9c-dde5bcfa362c', 'issues', 'opened', 'acme/nets', 1001, 2, '{"action": "opened", "issue": {"id": 1004, "number": 2, "title": "Crash 2", "body": "It crashes.\n\n```\nmxnet.base.MXNetError: [10:01:02] src/operator/nn/pooling.cc:145: Check failed: kernel_fits: the kernel is wider than the padded input\n```\n", "user": {"id": 1993793778, "login": "reporter", "type": "User", "html_url": "https://github.com/reporter"}, "state": "open", "locked": false, "labels": [], "assignees": [], "comments": 0, "author_association": "NONE", "created_at": "2019-11-30T23:55:16Z", "updated_at": "2027-01-03T03:13:24Z", "url": "https://api.github.com/repos/acme/nets/issues/2", "html_url": "https://github.com/acme/nets/issues/2"}, "repository": {"id": 1001, "name": "nets", "full_name": "acme/nets", "owner": {"id": 96778814, "login": "acme", "type": "User", "html_url": "https://github.com/acme"}, "private": false, "archived": false, "updated_at": "2027-01-03T03:13:21Z"}, "sender": {"id": 1993793778, "login": "reporter", "type": "User", "html_url": "https://github.com/reporter"}}', 'handled', '2027-01-03 03:18:21.040093');
INSERT INTO public.deliveries VALUES (4, '03dfa7da-f59b-4d20-b5a9-418b6736d13f', 'issues', 'opened', 'acme/nets', 1001, 3, '{"action": "opened", "issue": {"id": 1005, "number": 3, "title": "Crash 3", "body": "It crashes.\n\n```\nmxnet.base.MXNetError: [21:32:08] src/operator/tensor/./ordering_op-inl.h:535: This operation does not support float16\n```\n", "user": {"id": 1993793778, "login": "reporter", "type": "User", "html_url": "https://github.com/reporter"}, "state": "open", "locked": false, "labels": [], "assignees": [], "comments": 0, "author_association": "NONE", "created_at": "2019-11-30T23:55:17Z", "updated_at": "2027-01-03T03:13:25Z", "url": "https://api.github.com/repos/acme/nets/issues/3", "html_url": "https://github.com/acme/nets/issues/3"}, "repository": {"id": 1001, "name": "nets", "full_name": "acme/nets", "owner": {"id": 96778814, "login": "acme", "type": "User", "html_url": "https://github.com/acme"}, "private": false, "archived": false, "updated_at": "2027-01-03T03:13:21Z"}, "sender": {"id": 1993793778, "login": "reporter", "type": "User", "html_url": "https://github.com/reporter"}}', 'handled', '2027-01-03 03:18:21.097786');
INSERT INTO public.deliveries VALUES (5, 'a59dff03-d355-44c9-a493-90ba6d1a06c5', 'issues', 'opened', 'acme/nets', 1001, 4, '{"action": "opened", "issue": {"id": 1006, "number": 4, "title": "Crash 4", "body": "It crashes.\n\n```\nmxnet.base.MXNetError: [21:32:08] src/operator/tensor/./ordering_op-inl.h:535: This operation does not support float16\n```\n", "user": {"id": 1993793778, "login": "reporter", "type": "User", "html_url": "https://github.com/reporter"}, "state": "open", "locked": false, "labels": [], "assignees": [], "comments": 0, "author_association": "NONE", "created_at": "2019-11-30T23:55:18Z", "updated_at": "2027-01-03T03:13:26Z", "url": "https://api.github.com/repos/acme/nets/issues/4", "html_url": "https://github.com/acme/nets/issues/4"}, "repository": {"id": 1001, "name": "nets", "full_name": "acme/nets", "owner": {"id": 96778814, "login": "acme", "type": "User", "html_url": "https://github.com/acme"}, "private": false, "archived": false, "updated_at": "2027-01-03T03:13:21Z"}, "sender": {"id": 1993793778, "login": "reporter", "type": "User", "html_url": "https://github.com/reporter"}}', 'handled', '2027-01-03 03:18:21.166009');
INSERT INTO public.deliveries VALUES (6, '29d9169b-d57c-40b8-bddc-a1abd362e25a', 'issues', 'opened', 'pytorch/pytorch', 1007, 1, '{"action": "opened", "issue": {"id": 1008, "number": 1, "title": "Torch 1", "body": "It crashes.\n\n```\nSegmentation fault\n```\n", "user": {"id": 1993793778, "login": "reporter", "type": "User", "html_url": "https://github.com/reporter"}, "state": "open", "locked": false, "labels": [], "assignees": [], "comments": 0, "author_association": "NONE", "created_at": "2019-11-30T23:55:20Z", "updated_at": "2027-01-03T03:13:28Z", "url": "https://api.github.com/repos/pytorch/pytorch/issues/1", "html_url": "https://github.com/pytorch/pytorch/issues/1"}, "repository": {"id": 1007, "name": "pytorch", "full_name": "pytorch/pytorch", "owner": {"id": 1760730934, "login": "pytorch", "type": "User", "html_url": "https://github.com/pytorch"}, "private": false, "archived": false, "updated_at": "2027-01-03T03:13:27Z"}, "sender": {"id": 1993793778, "login": "reporter", "type": "User", "html_url": "https://github.com/reporter"}}', 'handled', '2027-01-03 03:18:21.89689');
INSERT INTO public.deliveries VALUES (9, 'b963d613-8d2a-482c-94c0-8983d906e17b', 'issues', 'opened', 'acme/nets', 1001, 5, '{"action": "opened", "issue": {"id": 1012, "number": 5, "title": "Crash 5", "body": "It crashes.\n\n```python\nimport numpy as np\nimport mxnet as mx\nempty = mx.nd.array(np.zeros((0, 6, 2)))\nmx.nd.LeakyReLU(empty, slope=0.1)\nmx.nd.waitall()\n```\n\n```\nFloating point exception (core dumped)\n```\n", "user": {"id": 1993793778, "login": "reporter", "type": "User", "html_url": "https://github.com/reporter"}, "state": "open", "locked": false, "labels": [], "assignees": [], "comments": 0, "author_association": "NONE", "created_at": "2019-11-30T23:55:25Z", "updated_at": "2027-01-03T03:13:33Z", "url": "https://api.github.com/repos/acme/nets/issues/5", "html_url": "https://github.com/acme/nets/issues/5"}, "repository": {"id": 1001, "name": "nets", "full_name": "acme/nets", "owner": {"id": 96778814, "login": "acme", "type": "User", "html_url": "https://github.com/acme"}, "private": false, "archived": false, "updated_at": "2027-01-03T03:13:21Z"}, "sender": {"id": 1993793778, "login": "reporter", "type": "User", "html_url": "https://github.com/reporter"}}', 'handled', '2027-01-03 03:18:22.917174');


INSERT INTO public.documents VALUES (3, 'crash 3 ordering op inl h this operation does not support float16 it crashes mxnet base mxneterror 21 32 08 src operator tensor 535 net error', DEFAULT);
INSERT INTO public.documents VALUES (4, 'crash 4 ordering op inl h this operation does not support float16 it crashes mxnet base mxneterror 21 32 08 src operator tensor 535 net error', DEFAULT);
INSERT INTO public.documents VALUES (1, 'zebra é 1 ordering op inl h this operation does not support float16 topk mxnet imperative pushfcompute invokeop invoke check call module it crashes python import as mx x nd ones 2 3 dtype y k print asnumpy base mxneterror 21 32 08 src operator tensor 535 s the same here 100 push compute net error fcompute', DEFAULT);
INSERT INTO public.documents VALUES (2, 'crash 2 pooling cc check failed kernel fits the is wider than padded input it crashes mxnet base mxneterror 10 01 02 src operator nn 145 import as mx print sum nd ones 3 asscalar net error', DEFAULT);
INSERT INTO public.documents VALUES (6, 'torch 2 sigsegv segmentation fault it crashes', DEFAULT);
INSERT INTO public.documents VALUES (5, 'torch 1 sigsegv crash segmentation fault it crashes import div tensor 2 63 rounding mode trunc', DEFAULT);
INSERT INTO public.documents VALUES (7, 'crash 9 it crashes mxnet base mxneterror 11 12 13 src io image cc 212 check failed stream good record file ends before its index says net error', DEFAULT);
INSERT INTO public.documents VALUES (8, 'crash 5 sigfpe floating point exception core dumped it crashes python import numpy as np mxnet mx empty nd array zeros 0 6 2 leakyrelu slope 0·1 waitall leaky relu', DEFAULT);


INSERT INTO public.drafts VALUES (1, 4, '4b0a59d80dadb26c94d9f296443de4f1a2c70bff4662dfc06d42fb6a3e9dde7a', 'the API token''s holder', NULL, 0, 0, NULL, '2027-01-03 03:18:22.665359', NULL, NULL);


INSERT INTO public.events VALUES (1, 2, 'no_script', 'A failure is reported, but there is no script. Ask the reporter for a complete script that shows it.', '2027-01-03 03:18:21.06632');
INSERT INTO public.events VALUES (2, 3, 'no_script', 'A failure is reported, but there is no script. Ask the reporter for a complete script that shows it.', '2027-01-03 03:18:21.133041');
INSERT INTO public.events VALUES (3, 4, 'no_script', 'A failure is reported, but there is no script. Ask the reporter for a complete script that shows it.', '2027-01-03 03:18:21.190809');
INSERT INTO public.events VALUES (4, 2, 'not_reproduced', 'Not reproduced on 1.5.1-cpu and 1.6.0-cpu. 2.0.0b1 is newer, and was not judged.', '2027-01-03 03:18:21.40977');
INSERT INTO public.events VALUES (5, 1, 'fixed', 'Fixed between 1.5.1 and 1.6.0. It passes on 1.6.0-cpu. 2.0.0b1 is newer, and was not judged.', '2027-01-03 03:18:21.68096');
INSERT INTO public.events VALUES (6, 2, 'not_a_crash', 'It reads as a question, a request or a discussion. Kind corrected by the API token''s holder.', '2027-01-03 03:18:21.866395');
INSERT INTO public.events VALUES (7, 5, 'no_script', 'A failure is reported, but there is no script. Ask the reporter for a complete script that shows it.', '2027-01-03 03:18:21.951346');
INSERT INTO public.events VALUES (8, 6, 'no_script', 'A failure is reported, but there is no script. Ask the reporter for a complete script that shows it.', '2027-01-03 03:18:22.008672');
INSERT INTO public.events VALUES (9, 5, 'blocked', 'It never ran to its end, and never failed as reported. torch-2.14.1-cpu: It failed in another way: SIGFPE. Ask the reporter for the exact script and version that failed.', '2027-01-03 03:18:22.197294');
INSERT INTO public.events VALUES (10, 7, 'no_script', 'A failure is reported, but there is no script. Ask the reporter for a complete script that shows it.', '2027-01-03 03:18:22.577656');
INSERT INTO public.events VALUES (11, 7, 'not_a_crash', 'A maintainer has dismissed every claim in it.', '2027-01-03 03:18:22.629');


INSERT INTO public.files VALUES ('ecdee2eabad4a4855d22d65980639dd0084f329264dcec204141da0efa928f15', '\x4f6e6c7920697473206279746573206d617474657220686572653a2000ff');


INSERT INTO public.issues VALUES (2, 1, 2, NULL, 'Crash 2', false, 'reporter', 'open', '[]', '[]', '2019-11-30 23:55:16', '2027-01-03 03:13:24', NULL, true, true, true, '[]', 12, 3, 3, NULL, '7179cffaa510', NULL, 'not_a_crash', 'It reads as a question, a request or a discussion. Kind corrected by the API token''s holder.', false, NULL, false, false, 'any', 'It reads as a question, a request or a discussion. Kind corrected by the API token''s holder.', 'open', '2027-01-03 03:18:21.865895', 'pooling.cc · Check failed: kernel_fits: the kernel is wider than the padded input', NULL, 1, true, 'It crashes.

```
mxnet.base.MXNetError: [10:01:02] src/operator/nn/pooling.cc:145: Check failed: kernel_fits: the kernel is wider than the padded input
```
', '{"claims":[{"key":"4ed355517641","text":"Check failed: kernel_fits: the kernel is wider than the padded input","post":0,"version":"1.5.1","candidates":[{"script":{"code":"import mxnet as mx\nprint(''the sum is'', mx.nd.ones(3).sum().asscalar())\n","env":{"OMP_NUM_THREADS":"1"},"args":["-v"],"files":{},"packages":[]},"origin":{"kind":"edit","posts":[]},"repairs":[],"requirements":[],"doubt":null,"part":-1,"is_contrast":false,"is_commenters":false,"adaptations":[],"avoided":[],"gpu_script":null}],"failure":{"kind":"check","message":"Check failed: kernel_fits: the kernel is wider than the padded input","signal":null,"exception":null,"file":"pooling.cc","line":145,"calls":[],"frames":[],"library":"mxnet","code":null,"subject":""},"names":[],"is_unread":false,"is_edited":true,"is_overridden":false,"typed":[],"is_dismissed":false}],"guesses":[],"quotes":[{"text":"Crash 2","side":"shown"}],"wanted_error":null,"may_want_error":false,"version":null,"first_version":"1.5.1","aborts":false,"kind":"none","has_evidence":false,"clues":[{"kind":"crash","source":"failure","words":"Check failed: kernel_fits: the kernel is wider than the padded input","weight":100.0},{"kind":"crash","source":"title","words":"Crash","weight":5.0},{"kind":"crash","source":"prose","words":"crashes","weight":2.5}],"has_prose":true,"may_be_wrong_result":false,"is_surely_wrong_result":false,"environment":{"versions":{},"blamed":null,"threads":null},"requirements":[],"blocks":[{"post":0,"position":1,"first_line":"mxnet.base.MXNetError: [10:01:02] src/operator/nn/pooling.cc:145: Check failed: ","doubt":"failure","detail":"","part":null}],"needed_change":null,"unusable":null,"draft":null,"fault":null,"library":"mxnet","unedited":{"claims":[{"key":"4ed355517641","text":"Check failed: kernel_fits: the kernel is wider than the padded input","post":0,"version":"1.5.1","candidates":[],"failure":{"kind":"check","message":"Check failed: kernel_fits: the kernel is wider than the padded input","signal":null,"exception":null,"file":"pooling.cc","line":145,"calls":[],"frames":[],"library":"mxnet","code":null,"subject":""},"names":[],"is_unread":false,"is_edited":false,"is_overridden":false,"typed":[],"is_dismissed":false}],"guesses":[],"quotes":[{"text":"Crash 2","side":"shown"}],"wanted_error":null,"may_want_error":false,"version":null,"first_version":"1.5.1","aborts":false,"kind":"crash","has_evidence":false,"clues":[{"kind":"crash","source":"failure","words":"Check failed: kernel_fits: the kernel is wider than the padded input","weight":100.0},{"kind":"crash","source":"title","words":"Crash","weight":5.0},{"kind":"crash","source":"prose","words":"crashes","weight":2.5}],"has_prose":true,"may_be_wrong_result":false,"is_surely_wrong_result":false,"environment":{"versions":{},"blamed":null,"threads":null},"requirements":[],"blocks":[{"post":0,"position":1,"first_line":"mxnet.base.MXNetError: [10:01:02] src/operator/nn/pooling.cc:145: Check failed: ","doubt":"failure","detail":"","part":null}],"needed_change":null,"unusable":null,"draft":null,"fault":null,"library":"mxnet","unedited":null}}', '{"kind":"check","message":"Check failed: kernel_fits: the kernel is wider than the padded input","signal":null,"exception":null,"file":"pooling.cc","line":145,"calls":[],"frames":[],"library":"mxnet","code":null,"subject":""}', '{"keys":[],"operator":null,"reproduces_on":[],"passes_on":[],"is_vague":false,"stage":null,"wrong_in":[]}', true, false, true, false, false, false, false, 0, NULL, '[]', NULL, 'mxnet', 'none', '{"kind":"none","note":"The kernel is too wide","author":"the API token''s holder"}', NULL, NULL, NULL, NULL, NULL, NULL, '{}', false, false);
INSERT INTO public.issues VALUES (3, 1, 3, NULL, 'Crash 3', false, 'reporter', 'open', '[]', '[]', '2019-11-30 23:55:17', '2027-01-03 03:13:25', NULL, true, true, true, '[]', 20, NULL, NULL, NULL, '7179cffaa510', NULL, 'no_script', 'A failure is reported, but there is no script. Ask the reporter for a complete script that shows it.', false, NULL, false, false, NULL, 'A failure is reported, but there is no script. Ask the reporter for a complete script that shows it.', 'open', '2027-01-03 03:18:21.132352', 'ordering_op-inl.h · This operation does not support float16', NULL, 1, true, 'It crashes.

```
mxnet.base.MXNetError: [21:32:08] src/operator/tensor/./ordering_op-inl.h:535: This operation does not support float16
```
', '{"claims":[{"key":"abd4891e3449","text":"This operation does not support float16","post":0,"version":"1.5.1","candidates":[],"failure":{"kind":"check","message":"This operation does not support float16","signal":null,"exception":null,"file":"ordering_op-inl.h","line":535,"calls":[],"frames":[],"library":"mxnet","code":null,"subject":""},"names":[],"is_unread":false,"is_edited":false,"is_overridden":false,"typed":[],"is_dismissed":false}],"guesses":[],"quotes":[{"text":"Crash 3","side":"shown"}],"wanted_error":null,"may_want_error":false,"version":null,"first_version":"1.5.1","aborts":false,"kind":"crash","has_evidence":false,"clues":[{"kind":"crash","source":"failure","words":"This operation does not support float16","weight":100.0},{"kind":"crash","source":"title","words":"Crash","weight":5.0},{"kind":"crash","source":"prose","words":"crashes","weight":2.5}],"has_prose":true,"may_be_wrong_result":false,"is_surely_wrong_result":false,"environment":{"versions":{},"blamed":null,"threads":null},"requirements":[],"blocks":[{"post":0,"position":1,"first_line":"mxnet.base.MXNetError: [21:32:08] src/operator/tensor/./ordering_op-inl.h:535: T","doubt":"failure","detail":"","part":null}],"needed_change":null,"unusable":null,"draft":null,"fault":null,"library":"mxnet","unedited":null}', '{"kind":"check","message":"This operation does not support float16","signal":null,"exception":null,"file":"ordering_op-inl.h","line":535,"calls":[],"frames":[],"library":"mxnet","code":null,"subject":""}', '{"keys":["check ordering_op this operation does not support float16"],"operator":null,"reproduces_on":[],"passes_on":[],"is_vague":true,"stage":null,"wrong_in":[]}', true, false, true, false, false, false, false, 0, NULL, '[]', NULL, 'mxnet', 'crash', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{}', false, true);
INSERT INTO public.issues VALUES (4, 1, 4, NULL, 'Crash 4', false, 'reporter', 'open', '[]', '[]', '2019-11-30 23:55:18', '2027-01-03 03:13:26', NULL, true, true, true, '[]', 20, NULL, NULL, NULL, '7179cffaa510', NULL, 'no_script', 'A failure is reported, but there is no script. Ask the reporter for a complete script that shows it.', false, NULL, false, false, NULL, 'A failure is reported, but there is no script. Ask the reporter for a complete script that shows it.', 'open', '2027-01-03 03:18:21.190427', 'ordering_op-inl.h · This operation does not support float16', NULL, 3, true, 'It crashes.

```
mxnet.base.MXNetError: [21:32:08] src/operator/tensor/./ordering_op-inl.h:535: This operation does not support float16
```
', '{"claims":[{"key":"abd4891e3449","text":"This operation does not support float16","post":0,"version":"1.5.1","candidates":[],"failure":{"kind":"check","message":"This operation does not support float16","signal":null,"exception":null,"file":"ordering_op-inl.h","line":535,"calls":[],"frames":[],"library":"mxnet","code":null,"subject":""},"names":[],"is_unread":false,"is_edited":false,"is_overridden":false,"typed":[],"is_dismissed":false}],"guesses":[],"quotes":[{"text":"Crash 4","side":"shown"}],"wanted_error":null,"may_want_error":false,"version":null,"first_version":"1.5.1","aborts":false,"kind":"crash","has_evidence":false,"clues":[{"kind":"crash","source":"failure","words":"This operation does not support float16","weight":100.0},{"kind":"crash","source":"title","words":"Crash","weight":5.0},{"kind":"crash","source":"prose","words":"crashes","weight":2.5}],"has_prose":true,"may_be_wrong_result":false,"is_surely_wrong_result":false,"environment":{"versions":{},"blamed":null,"threads":null},"requirements":[],"blocks":[{"post":0,"position":1,"first_line":"mxnet.base.MXNetError: [21:32:08] src/operator/tensor/./ordering_op-inl.h:535: T","doubt":"failure","detail":"","part":null}],"needed_change":null,"unusable":null,"draft":null,"fault":null,"library":"mxnet","unedited":null}', '{"kind":"check","message":"This operation does not support float16","signal":null,"exception":null,"file":"ordering_op-inl.h","line":535,"calls":[],"frames":[],"library":"mxnet","code":null,"subject":""}', '{"keys":["check ordering_op this operation does not support float16"],"operator":null,"reproduces_on":[],"passes_on":[],"is_vague":true,"stage":null,"wrong_in":[]}', true, false, true, false, false, false, false, 0, NULL, '[]', NULL, 'mxnet', 'crash', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{}', false, true);
INSERT INTO public.issues VALUES (1, 1, 1, NULL, 'Zebra é', false, 'ann', 'open', '[]', '[]', '2019-11-30 23:55:14', '2027-01-03 03:13:23', NULL, true, true, true, '["1.5.1-cpu","1.6.0-cpu"]', 20, 1, NULL, NULL, '7179cffaa510', NULL, 'fixed', 'Fixed between 1.5.1 and 1.6.0. It passes on 1.6.0-cpu. 2.0.0b1 is newer, and was not judged.', false, NULL, false, false, 'any', 'Fixed between 1.5.1 and 1.6.0. It passes on 1.6.0-cpu. 2.0.0b1 is newer, and was not judged.', 'open', '2027-01-03 03:18:21.68056', 'ordering_op-inl.h · This operation does not support float16 · topk', 'topk', 1, true, 'It crashes.

```python
import mxnet as mx
x = mx.nd.ones((2, 3), dtype=''float16'')
y = mx.nd.topk(x, k=2)
print(y.asnumpy())
```

```
mxnet.base.MXNetError: [21:32:08] src/operator/tensor/./ordering_op-inl.h:535: This operation does not support float16
```
', '{"claims":[{"key":"ad9bb3d80a51","text":"This operation does not support float16","post":0,"version":"1.5.1","candidates":[{"script":{"code":"import mxnet as mx\nx = mx.nd.ones((2, 3), dtype=''float16'')\ny = mx.nd.topk(x, k=2)\nprint(y.asnumpy())\n","env":{},"args":[],"files":{},"packages":[]},"origin":{"kind":"code_block","posts":[0]},"repairs":[],"requirements":[],"doubt":null,"part":0,"is_contrast":false,"is_commenters":false,"adaptations":[],"avoided":[],"gpu_script":null}],"failure":{"kind":"check","message":"This operation does not support float16","signal":null,"exception":null,"file":"ordering_op-inl.h","line":535,"calls":[],"frames":[],"library":"mxnet","code":null,"subject":""},"names":[],"is_unread":false,"is_edited":false,"is_overridden":false,"typed":[],"is_dismissed":false}],"guesses":[],"quotes":[{"text":"Zebra é","side":"shown"},{"text":"It crashes.","side":"shown"},{"text":"mxnet.base.MXNetError: [21:32:08] src/operator/tensor/./ordering_op-inl.h:535: This operation does not support float16","side":"shown"}],"wanted_error":null,"may_want_error":false,"version":null,"first_version":"1.5.1","aborts":false,"kind":"crash","has_evidence":true,"clues":[{"kind":"crash","source":"failure","words":"This operation does not support float16","weight":100.0},{"kind":"crash","source":"prose","words":"crashes","weight":2.5}],"has_prose":true,"may_be_wrong_result":false,"is_surely_wrong_result":false,"environment":{"versions":{},"blamed":null,"threads":null},"requirements":[],"blocks":[{"post":0,"position":1,"first_line":"x = mx.nd.ones((2, 3), dtype=''float16'')","doubt":null,"detail":"","part":0},{"post":0,"position":2,"first_line":"mxnet.base.MXNetError: [21:32:08] src/operator/tensor/./ordering_op-inl.h:535: T","doubt":"failure","detail":"","part":null}],"needed_change":null,"unusable":null,"draft":null,"fault":null,"library":"mxnet","unedited":null}', '{"kind":"check","message":"This operation does not support float16","signal":null,"exception":null,"file":"ordering_op-inl.h","line":551,"calls":[{"file":"/opt/site-packages/mxnet/base.py","line":253,"function":"check_call","code":"raise MXNetError(py_str(_LIB.MXGetLastError()))"},{"file":"/opt/site-packages/mxnet/_ctypes/ndarray.py","line":92,"function":"_imperative_invoke","code":"ctypes.byref(out_stypes)))"},{"file":"<string>","line":80,"function":"topk","code":""},{"file":"script.py","line":3,"function":"<module>","code":"y = mx.nd.topk(x, k=2)"}],"frames":["mxnet::imperative::PushFCompute","mxnet::imperative::PushFCompute","mxnet::Imperative::InvokeOp","mxnet::Imperative::Invoke"],"library":"mxnet","code":null,"subject":""}', '{"keys":["script 780926afcb6abe6f4b20c7841d99f4e923c4d644194074098db611aac01cc534","check ordering_op this operation does not support float16"],"operator":"topk","reproduces_on":["1.5.1-cpu"],"passes_on":["1.6.0-cpu"],"is_vague":false,"stage":null,"wrong_in":[]}', true, false, true, false, false, false, false, 1, NULL, '[]', 'topk', 'mxnet', 'crash', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{}', false, false);
INSERT INTO public.issues VALUES (8, 1, 5, NULL, 'Crash 5', false, 'reporter', 'open', '[]', '[]', '2019-11-30 23:55:25', '2027-01-03 03:13:33', NULL, true, true, true, '["1.5.1-cpu","1.6.0-cpu"]', 20, 5, NULL, NULL, '7179cffaa510', NULL, 'pending', 'It is being run (2 to go).', false, NULL, false, false, 'any', NULL, 'open', '2027-01-03 03:18:22.97332', 'SIGFPE', NULL, NULL, true, 'It crashes.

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
', '{"claims":[{"key":"7d99485a3128","text":"SIGFPE: Floating point exception (core dumped)","post":0,"version":"1.5.1","candidates":[{"script":{"code":"import numpy as np\nimport mxnet as mx\nempty = mx.nd.array(np.zeros((0, 6, 2)))\nmx.nd.LeakyReLU(empty, slope=0.1)\nmx.nd.waitall()\n","env":{},"args":[],"files":{},"packages":[]},"origin":{"kind":"code_block","posts":[0]},"repairs":[],"requirements":[],"doubt":null,"part":0,"is_contrast":false,"is_commenters":false,"adaptations":[],"avoided":[],"gpu_script":null}],"failure":{"kind":"signal","message":"Floating point exception (core dumped)","signal":"SIGFPE","exception":null,"file":null,"line":null,"calls":[],"frames":[],"library":"mxnet","code":null,"subject":""},"names":[],"is_unread":false,"is_edited":false,"is_overridden":false,"typed":[],"is_dismissed":false}],"guesses":[],"quotes":[{"text":"Crash 5","side":"shown"},{"text":"It crashes.","side":"shown"},{"text":"Floating point exception (core dumped)","side":"shown"}],"wanted_error":null,"may_want_error":false,"version":null,"first_version":"1.5.1","aborts":false,"kind":"crash","has_evidence":true,"clues":[{"kind":"crash","source":"failure","words":"SIGFPE: Floating point exception (core dumped)","weight":100.0},{"kind":"crash","source":"title","words":"Crash","weight":5.0},{"kind":"crash","source":"prose","words":"crashes","weight":2.5}],"has_prose":true,"may_be_wrong_result":false,"is_surely_wrong_result":false,"environment":{"versions":{},"blamed":null,"threads":null},"requirements":[],"blocks":[{"post":0,"position":1,"first_line":"empty = mx.nd.array(np.zeros((0, 6, 2)))","doubt":null,"detail":"","part":0},{"post":0,"position":2,"first_line":"Floating point exception (core dumped)","doubt":"failure","detail":"","part":null}],"needed_change":null,"unusable":null,"draft":null,"fault":null,"library":"mxnet","unedited":null}', '{"kind":"signal","message":"Floating point exception (core dumped)","signal":"SIGFPE","exception":null,"file":null,"line":null,"calls":[],"frames":[],"library":"mxnet","code":null,"subject":""}', '{"keys":[],"operator":null,"reproduces_on":[],"passes_on":[],"is_vague":false,"stage":null,"wrong_in":[]}', true, false, true, false, false, false, false, 0, NULL, '[]', NULL, 'mxnet', 'crash', NULL, NULL, NULL, NULL, 'SIGFPE', NULL, NULL, '{}', false, false);
INSERT INTO public.issues VALUES (5, 2, 1, NULL, 'Torch 1', false, 'reporter', 'open', '["crash"]', '[]', '2019-11-30 23:55:20', '2027-01-03 03:13:31', NULL, true, true, true, '["torch-2.14.1-cpu"]', 12, 4, 4, NULL, '7179cffaa510', NULL, 'blocked', 'It never ran to its end, and never failed as reported. torch-2.14.1-cpu: It failed in another way: SIGFPE. Ask the reporter for the exact script and version that failed.', false, NULL, false, false, 'any', 'It never ran to its end, and never failed as reported. torch-2.14.1-cpu: It failed in another way: SIGFPE. Ask the reporter for the exact script and version that failed.', 'open', '2027-01-03 03:18:22.196262', 'SIGSEGV', NULL, 4, true, 'It crashes.

```
Segmentation fault
```
', '{"claims":[{"key":"05625fc6e024","text":"SIGSEGV: Segmentation fault","post":0,"version":null,"candidates":[{"script":{"code":"import torch\ntorch.div(torch.tensor([-2**63]), torch.tensor([-1]), rounding_mode=''trunc'')\n","env":{},"args":[],"files":{"data.bin":"ecdee2eabad4a4855d22d65980639dd0084f329264dcec204141da0efa928f15"},"packages":[]},"origin":{"kind":"edit","posts":[]},"repairs":[],"requirements":[],"doubt":null,"part":-1,"is_contrast":false,"is_commenters":false,"adaptations":[],"avoided":[],"gpu_script":null}],"failure":{"kind":"signal","message":"Segmentation fault","signal":"SIGSEGV","exception":null,"file":null,"line":null,"calls":[],"frames":[],"library":"pytorch","code":null,"subject":""},"names":[],"is_unread":false,"is_edited":true,"is_overridden":false,"typed":[],"is_dismissed":false}],"guesses":[],"quotes":[{"text":"Torch 1","side":"shown"}],"wanted_error":null,"may_want_error":false,"version":null,"first_version":null,"aborts":false,"kind":"crash","has_evidence":false,"clues":[{"kind":"crash","source":"failure","words":"SIGSEGV: Segmentation fault","weight":100.0},{"kind":"crash","source":"label","words":"crash","weight":3.0},{"kind":"crash","source":"prose","words":"crashes","weight":2.5}],"has_prose":true,"may_be_wrong_result":false,"is_surely_wrong_result":false,"environment":{"versions":{},"blamed":null,"threads":null},"requirements":[],"blocks":[{"post":0,"position":1,"first_line":"Segmentation fault","doubt":"failure","detail":"","part":null}],"needed_change":null,"unusable":null,"draft":null,"fault":null,"library":"pytorch","unedited":{"claims":[{"key":"05625fc6e024","text":"SIGSEGV: Segmentation fault","post":0,"version":null,"candidates":[],"failure":{"kind":"signal","message":"Segmentation fault","signal":"SIGSEGV","exception":null,"file":null,"line":null,"calls":[],"frames":[],"library":"pytorch","code":null,"subject":""},"names":[],"is_unread":false,"is_edited":false,"is_overridden":false,"typed":[],"is_dismissed":false}],"guesses":[],"quotes":[{"text":"Torch 1","side":"shown"}],"wanted_error":null,"may_want_error":false,"version":null,"first_version":null,"aborts":false,"kind":"crash","has_evidence":false,"clues":[{"kind":"crash","source":"failure","words":"SIGSEGV: Segmentation fault","weight":100.0},{"kind":"crash","source":"label","words":"crash","weight":3.0},{"kind":"crash","source":"prose","words":"crashes","weight":2.5}],"has_prose":true,"may_be_wrong_result":false,"is_surely_wrong_result":false,"environment":{"versions":{},"blamed":null,"threads":null},"requirements":[],"blocks":[{"post":0,"position":1,"first_line":"Segmentation fault","doubt":"failure","detail":"","part":null}],"needed_change":null,"unusable":null,"draft":null,"fault":null,"library":"pytorch","unedited":null}}', '{"kind":"signal","message":"","signal":"SIGSEGV","exception":null,"file":null,"line":null,"calls":[],"frames":[],"library":"pytorch","code":null,"subject":""}', '{"keys":[],"operator":null,"reproduces_on":[],"passes_on":[],"is_vague":false,"stage":null,"wrong_in":[]}', true, false, true, false, false, false, false, 1, NULL, '[]', NULL, 'pytorch', 'crash', NULL, NULL, 'confirmed', NULL, 'SIGFPE', NULL, NULL, '{}', false, true);
INSERT INTO public.issues VALUES (6, 2, 2, NULL, 'Torch 2', false, 'reporter', 'open', '[]', '[]', '2019-11-30 23:55:21', '2027-01-03 03:13:29', NULL, true, true, true, '[]', 20, NULL, NULL, NULL, '7179cffaa510', NULL, 'no_script', 'A failure is reported, but there is no script. Ask the reporter for a complete script that shows it.', false, NULL, false, false, NULL, 'A failure is reported, but there is no script. Ask the reporter for a complete script that shows it.', 'open', '2027-01-03 03:18:22.008232', 'SIGSEGV', NULL, 4, true, 'It crashes.

```
Segmentation fault
```
', '{"claims":[{"key":"05625fc6e024","text":"SIGSEGV: Segmentation fault","post":0,"version":null,"candidates":[],"failure":{"kind":"signal","message":"Segmentation fault","signal":"SIGSEGV","exception":null,"file":null,"line":null,"calls":[],"frames":[],"library":"pytorch","code":null,"subject":""},"names":[],"is_unread":false,"is_edited":false,"is_overridden":false,"typed":[],"is_dismissed":false}],"guesses":[],"quotes":[{"text":"Torch 2","side":"shown"}],"wanted_error":null,"may_want_error":false,"version":null,"first_version":null,"aborts":false,"kind":"crash","has_evidence":false,"clues":[{"kind":"crash","source":"failure","words":"SIGSEGV: Segmentation fault","weight":100.0},{"kind":"crash","source":"prose","words":"crashes","weight":2.5}],"has_prose":true,"may_be_wrong_result":false,"is_surely_wrong_result":false,"environment":{"versions":{},"blamed":null,"threads":null},"requirements":[],"blocks":[{"post":0,"position":1,"first_line":"Segmentation fault","doubt":"failure","detail":"","part":null}],"needed_change":null,"unusable":null,"draft":null,"fault":null,"library":"pytorch","unedited":null}', '{"kind":"signal","message":"Segmentation fault","signal":"SIGSEGV","exception":null,"file":null,"line":null,"calls":[],"frames":[],"library":"pytorch","code":null,"subject":""}', '{"keys":[],"operator":null,"reproduces_on":[],"passes_on":[],"is_vague":false,"stage":null,"wrong_in":[]}', true, false, true, false, false, false, false, 0, NULL, '[]', NULL, 'pytorch', 'crash', NULL, NULL, 'duplicate', NULL, 'SIGSEGV', NULL, NULL, '{}', false, true);
INSERT INTO public.issues VALUES (7, 1, 9, NULL, 'Crash 9', false, 'reporter', 'open', '[]', '[]', '2019-11-30 23:55:24', '2027-01-03 03:13:32', NULL, true, true, true, '[]', 12, NULL, NULL, NULL, '7179cffaa510', NULL, 'not_a_crash', 'A maintainer has dismissed every claim in it.', false, NULL, false, false, NULL, 'A maintainer has dismissed every claim in it.', 'open', '2027-01-03 03:18:22.628596', NULL, NULL, NULL, true, 'It crashes.

```
mxnet.base.MXNetError: [11:12:13] src/io/image_io.cc:212: Check failed: stream.good(): record file ends before its index says
```
', '{"claims":[{"key":"a16973f81e21","text":"Check failed: stream.good(): record file ends before its index says","post":0,"version":"1.5.1","candidates":[],"failure":{"kind":"check","message":"Check failed: stream.good(): record file ends before its index says","signal":null,"exception":null,"file":"image_io.cc","line":212,"calls":[],"frames":[],"library":"mxnet","code":null,"subject":""},"names":[],"is_unread":false,"is_edited":false,"is_overridden":false,"typed":[],"is_dismissed":true}],"guesses":[],"quotes":[{"text":"Crash 9","side":"shown"}],"wanted_error":null,"may_want_error":false,"version":null,"first_version":"1.5.1","aborts":false,"kind":"crash","has_evidence":false,"clues":[{"kind":"crash","source":"failure","words":"Check failed: stream.good(): record file ends before its index says","weight":100.0},{"kind":"crash","source":"title","words":"Crash","weight":5.0},{"kind":"crash","source":"prose","words":"crashes","weight":2.5}],"has_prose":true,"may_be_wrong_result":false,"is_surely_wrong_result":false,"environment":{"versions":{},"blamed":null,"threads":null},"requirements":[],"blocks":[{"post":0,"position":1,"first_line":"mxnet.base.MXNetError: [11:12:13] src/io/image_io.cc:212: Check failed: stream.g","doubt":"failure","detail":"","part":null}],"needed_change":null,"unusable":null,"draft":null,"fault":null,"library":"mxnet","unedited":null}', NULL, '{"keys":[],"operator":null,"reproduces_on":[],"passes_on":[],"is_vague":false,"stage":null,"wrong_in":[]}', true, false, true, false, false, false, false, 0, NULL, '[]', NULL, 'mxnet', 'crash', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"a16973f81e21":"the API token''s holder"}', false, false);


INSERT INTO public.labels VALUES ('crash', 5);


INSERT INTO public.libraries VALUES (1, 'tally', '{"settings":{"name":"tally","repositories":[],"module":null,"prelude":"x = 1","packages":[],"build":"","build_packages":[],"clone":null,"index":null,"nightly_index":null},"releases":[{"version":"1.0","date":"2025-02-01","python":"3.13","lacks":null,"dependencies":["numpy==2.2.2"],"file_url":null}],"contents":{"version":"1.0","module":"tally","repositories":[],"exports":{"tally":"total"},"other_modules":[],"sibling_modules":[],"has_native_code":false,"is_one_file":false},"checked_at":null,"problem":null,"is_removed":false}', '43d245e68c328764');


INSERT INTO public.observations VALUES (5, '7179cffaa510', '{"outcome":{"output":"","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[2],"the sum is 3.0\n"]],"calls":[],"has_avx512":true,"packages":[],"crashed":false,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.953,"silent_seconds":0.084,"starved_seconds":0.1,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"mxnet"},"failures":[],"hidden":[],"staged":[],"shortage":null,"gpu_need":null,"wants_arguments":false,"native_frames":[]}');
INSERT INTO public.observations VALUES (6, '7179cffaa510', '{"outcome":{"output":"","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[2],"the sum is 3.0\n"]],"calls":[],"has_avx512":true,"packages":[],"crashed":false,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.488,"silent_seconds":0.07,"starved_seconds":0.1,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"mxnet"},"failures":[],"hidden":[],"staged":[],"shortage":null,"gpu_need":null,"wants_arguments":false,"native_frames":[]}');
INSERT INTO public.observations VALUES (1, '7179cffaa510', '{"outcome":{"output":"","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[4],"[[0. 1.]\n [0. 1.]]\n"]],"calls":[],"has_avx512":true,"packages":[],"crashed":false,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.845,"silent_seconds":0.089,"starved_seconds":0.0,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"mxnet"},"failures":[],"hidden":[],"staged":[],"shortage":null,"gpu_need":null,"wants_arguments":false,"native_frames":[]}');
INSERT INTO public.observations VALUES (2, '7179cffaa510', '{"outcome":{"output":"","exit_code":1,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":false,"was_idle":false,"raised":[],"printed":[],"calls":[],"has_avx512":true,"packages":[],"crashed":false,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.494,"silent_seconds":0.095,"starved_seconds":0.1,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"mxnet"},"failures":[{"kind":"check","message":"This operation does not support float16","signal":null,"exception":null,"file":"ordering_op-inl.h","line":551,"calls":[{"file":"/opt/site-packages/mxnet/base.py","line":253,"function":"check_call","code":"raise MXNetError(py_str(_LIB.MXGetLastError()))"},{"file":"/opt/site-packages/mxnet/ndarray/ndarray.py","line":1996,"function":"asnumpy","code":"ctypes.c_size_t(data.size)))"},{"file":"script.py","line":4,"function":"<module>","code":"print(y.asnumpy())"}],"frames":["mxnet::imperative::PushFCompute"],"library":"mxnet","code":null,"subject":""}],"hidden":[],"staged":[],"shortage":null,"gpu_need":null,"wants_arguments":false,"native_frames":[]}');
INSERT INTO public.observations VALUES (7, '7179cffaa510', '{"outcome":{"output":"","exit_code":1,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":false,"was_idle":false,"raised":[],"printed":[],"calls":[],"has_avx512":true,"packages":[],"crashed":false,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.494,"silent_seconds":0.095,"starved_seconds":0.1,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"mxnet"},"failures":[{"kind":"check","message":"This operation does not support float16","signal":null,"exception":null,"file":"ordering_op-inl.h","line":551,"calls":[{"file":"/opt/site-packages/mxnet/base.py","line":253,"function":"check_call","code":"raise MXNetError(py_str(_LIB.MXGetLastError()))"},{"file":"/opt/site-packages/mxnet/ndarray/ndarray.py","line":1996,"function":"asnumpy","code":"ctypes.c_size_t(data.size)))"},{"file":"script.py","line":4,"function":"<module>","code":"print(y.asnumpy())"}],"frames":["mxnet::imperative::PushFCompute"],"library":"mxnet","code":null,"subject":""}],"hidden":[],"staged":[],"shortage":null,"gpu_need":null,"wants_arguments":false,"native_frames":[]}');
INSERT INTO public.observations VALUES (8, '7179cffaa510', '{"outcome":{"output":"","exit_code":1,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":false,"was_idle":false,"raised":[],"printed":[],"calls":[],"has_avx512":true,"packages":[],"crashed":false,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.494,"silent_seconds":0.095,"starved_seconds":0.1,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"mxnet"},"failures":[{"kind":"check","message":"This operation does not support float16","signal":null,"exception":null,"file":"ordering_op-inl.h","line":551,"calls":[{"file":"/opt/site-packages/mxnet/base.py","line":253,"function":"check_call","code":"raise MXNetError(py_str(_LIB.MXGetLastError()))"},{"file":"/opt/site-packages/mxnet/ndarray/ndarray.py","line":1996,"function":"asnumpy","code":"ctypes.c_size_t(data.size)))"},{"file":"script.py","line":4,"function":"<module>","code":"print(y.asnumpy())"}],"frames":["mxnet::imperative::PushFCompute"],"library":"mxnet","code":null,"subject":""}],"hidden":[],"staged":[],"shortage":null,"gpu_need":null,"wants_arguments":false,"native_frames":[]}');
INSERT INTO public.observations VALUES (9, '7179cffaa510', '{"outcome":{"output":"","exit_code":1,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":false,"was_idle":false,"raised":[],"printed":[],"calls":[],"has_avx512":true,"packages":[],"crashed":false,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.615,"silent_seconds":0.109,"starved_seconds":0.0,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"mxnet"},"failures":[{"kind":"check","message":"This operation does not support float16","signal":null,"exception":null,"file":"ordering_op-inl.h","line":551,"calls":[{"file":"/opt/site-packages/mxnet/base.py","line":253,"function":"check_call","code":"raise MXNetError(py_str(_LIB.MXGetLastError()))"},{"file":"/opt/site-packages/mxnet/_ctypes/ndarray.py","line":92,"function":"_imperative_invoke","code":"ctypes.byref(out_stypes)))"},{"file":"<string>","line":80,"function":"topk","code":""},{"file":"script.py","line":3,"function":"<module>","code":"y = mx.nd.topk(x, k=2)"}],"frames":["mxnet::imperative::PushFCompute","mxnet::imperative::PushFCompute","mxnet::Imperative::InvokeOp","mxnet::Imperative::Invoke"],"library":"mxnet","code":null,"subject":""}],"hidden":[],"staged":[],"shortage":null,"gpu_need":null,"wants_arguments":false,"native_frames":[]}');
INSERT INTO public.observations VALUES (10, '7179cffaa510', '{"outcome":{"output":"","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[4],"[[0. 1.]\n [0. 1.]]\n"]],"calls":[],"has_avx512":true,"packages":[],"crashed":false,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.845,"silent_seconds":0.089,"starved_seconds":0.0,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"mxnet"},"failures":[],"hidden":[],"staged":[],"shortage":null,"gpu_need":null,"wants_arguments":false,"native_frames":[]}');
INSERT INTO public.observations VALUES (11, '7179cffaa510', '{"outcome":{"output":"","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[4],"[[0. 1.]\n [0. 1.]]\n"]],"calls":[],"has_avx512":true,"packages":[],"crashed":false,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.845,"silent_seconds":0.089,"starved_seconds":0.0,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"mxnet"},"failures":[],"hidden":[],"staged":[],"shortage":null,"gpu_need":null,"wants_arguments":false,"native_frames":[]}');
INSERT INTO public.observations VALUES (12, '7179cffaa510', '{"outcome":{"output":"","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[4],"[[0. 1.]\n [0. 1.]]\n"]],"calls":[],"has_avx512":true,"packages":[],"crashed":false,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.845,"silent_seconds":0.089,"starved_seconds":0.0,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"mxnet"},"failures":[],"hidden":[],"staged":[],"shortage":null,"gpu_need":null,"wants_arguments":false,"native_frames":[]}');
INSERT INTO public.observations VALUES (13, '7179cffaa510', '{"outcome":{"output":"","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[4],"[[0. 1.]\n [0. 1.]]\n"]],"calls":[],"has_avx512":true,"packages":[],"crashed":false,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.845,"silent_seconds":0.089,"starved_seconds":0.0,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"mxnet"},"failures":[],"hidden":[],"staged":[],"shortage":null,"gpu_need":null,"wants_arguments":false,"native_frames":[]}');
INSERT INTO public.observations VALUES (14, '7179cffaa510', '{"outcome":{"output":"","exit_code":null,"signal":"SIGFPE","limit":null,"error":null,"lacks":null,"imported":true,"finished":false,"was_idle":false,"raised":[],"printed":[],"calls":[],"has_avx512":true,"packages":[],"crashed":true,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":1.226,"silent_seconds":1.226,"starved_seconds":0.1,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"pytorch"},"failures":[{"kind":"signal","message":"","signal":"SIGFPE","exception":null,"file":null,"line":null,"calls":[{"file":"script.py","line":2,"function":"<module>","code":"torch.div(torch.tensor([-2**63]), torch.tensor([-1]), rounding_mode=''trunc'')"},{"file":"/opt/harness/harness.py","line":45,"function":"run_script","code":""},{"file":"/opt/harness/harness.py","line":125,"function":"<module>","code":""}],"frames":[],"library":"pytorch","code":null,"subject":""}],"hidden":[{"kind":"signal","message":"Fatal Python error: Floating-point exception","signal":"SIGFPE","exception":null,"file":null,"line":null,"calls":[{"file":"script.py","line":2,"function":"<module>","code":""},{"file":"/opt/harness/harness.py","line":45,"function":"run_script","code":""},{"file":"/opt/harness/harness.py","line":125,"function":"<module>","code":""}],"frames":[],"library":"pytorch","code":null,"subject":""}],"staged":[],"shortage":null,"gpu_need":null,"wants_arguments":false,"native_frames":[]}');
INSERT INTO public.observations VALUES (16, '7179cffaa510', '{"outcome":{"output":"","exit_code":null,"signal":"SIGFPE","limit":null,"error":null,"lacks":null,"imported":true,"finished":false,"was_idle":false,"raised":[],"printed":[],"calls":[],"has_avx512":true,"packages":[],"crashed":false,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.87,"silent_seconds":0.023,"starved_seconds":0.0,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"pytorch"},"failures":[{"kind":"signal","message":"SIGFPE (@0x7efe33b9834e) received by PID 2 (TID 0x7efe44580740) from PID 867795790; stack trace:","signal":"SIGFPE","exception":null,"file":null,"line":null,"calls":[],"frames":[],"library":"pytorch","code":null,"subject":""}],"hidden":[],"staged":[],"shortage":null,"gpu_need":null,"wants_arguments":false,"native_frames":["c10::function_ref::callback_fn","at::TensorIteratorBase::serial_for_each","at::TensorIteratorBase::for_each","at::native::(anonymous namespace)::div_trunc_kernel","at::(anonymous namespace)::wrapper_CPU_div_Tensor_mode","c10::impl::wrap_kernel_functor_unboxed_<>::call","at::_ops::div_Tensor_mode::redispatch","torch::autograd::VariableType::(anonymous namespace)::div_Tensor_mode","c10::impl::wrap_kernel_functor_unboxed_<>::call","at::_ops::div_Tensor_mode::call","torch::autograd::THPVariable_div","cfunction_call","_PyObject_MakeTpCall.localalias","_PyEval_EvalFrameDefault","PyEval_EvalCode","builtin_exec","cfunction_vectorcall_FASTCALL_KEYWORDS","PyObject_Vectorcall","_PyEval_EvalFrameDefault","PyEval_EvalCode","run_eval_code_obj","run_mod","_PyRun_File","_PyRun_SimpleFile","_PyRun_AnyFile","Py_RunMain.localalias","Py_BytesMain","","__libc_start_main",""]}');
INSERT INTO public.observations VALUES (15, '7179cffaa510', '{"outcome":{"output":"","exit_code":null,"signal":"SIGFPE","limit":null,"error":null,"lacks":null,"imported":true,"finished":false,"was_idle":false,"raised":[],"printed":[],"calls":[],"has_avx512":true,"packages":[],"crashed":true,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.801,"silent_seconds":0.801,"starved_seconds":0.0,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"pytorch"},"failures":[{"kind":"signal","message":"","signal":"SIGFPE","exception":null,"file":null,"line":null,"calls":[{"file":"script.py","line":2,"function":"<module>","code":"torch.div(torch.tensor([-2**63]), torch.tensor([-1]), rounding_mode=''trunc'')"},{"file":"/opt/harness/harness.py","line":45,"function":"run_script","code":""},{"file":"/opt/harness/harness.py","line":125,"function":"<module>","code":""}],"frames":[],"library":"pytorch","code":null,"subject":""}],"hidden":[{"kind":"signal","message":"Fatal Python error: Floating-point exception","signal":"SIGFPE","exception":null,"file":null,"line":null,"calls":[{"file":"script.py","line":2,"function":"<module>","code":""},{"file":"/opt/harness/harness.py","line":45,"function":"run_script","code":""},{"file":"/opt/harness/harness.py","line":125,"function":"<module>","code":""}],"frames":[],"library":"pytorch","code":null,"subject":""}],"staged":[],"shortage":null,"gpu_need":null,"wants_arguments":false,"native_frames":[]}');
INSERT INTO public.observations VALUES (17, '7179cffaa510', '{"outcome":{"output":"","exit_code":null,"signal":"SIGFPE","limit":null,"error":null,"lacks":null,"imported":true,"finished":false,"was_idle":false,"raised":[],"printed":[],"calls":[],"has_avx512":true,"packages":[],"crashed":false,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.853,"silent_seconds":0.017,"starved_seconds":0.0,"idle_seconds":0.2,"harness":3,"sandbox":"bubblewrap","library":"pytorch"},"failures":[{"kind":"signal","message":"SIGFPE (@0x7f62fd39834e) received by PID 2 (TID 0x7f630de51740) from PID 18446744073662989134; stack trace:","signal":"SIGFPE","exception":null,"file":null,"line":null,"calls":[],"frames":[],"library":"pytorch","code":null,"subject":""}],"hidden":[],"staged":[],"shortage":null,"gpu_need":null,"wants_arguments":false,"native_frames":["c10::function_ref::callback_fn","at::TensorIteratorBase::serial_for_each","at::TensorIteratorBase::for_each","at::native::(anonymous namespace)::div_trunc_kernel","at::(anonymous namespace)::wrapper_CPU_div_Tensor_mode","c10::impl::wrap_kernel_functor_unboxed_<>::call","at::_ops::div_Tensor_mode::redispatch","torch::autograd::VariableType::(anonymous namespace)::div_Tensor_mode","c10::impl::wrap_kernel_functor_unboxed_<>::call","at::_ops::div_Tensor_mode::call","torch::autograd::THPVariable_div","cfunction_call","_PyObject_MakeTpCall.localalias","_PyEval_EvalFrameDefault","PyEval_EvalCode","builtin_exec","cfunction_vectorcall_FASTCALL_KEYWORDS","PyObject_Vectorcall","_PyEval_EvalFrameDefault","PyEval_EvalCode","run_eval_code_obj","run_mod","_PyRun_File","_PyRun_SimpleFile","_PyRun_AnyFile","Py_RunMain.localalias","Py_BytesMain","","__libc_start_main",""]}');
INSERT INTO public.observations VALUES (18, '7179cffaa510', '{"outcome":{"output":"","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[4],"[[0. 1.]\n [0. 1.]]\n"]],"calls":[],"has_avx512":true,"packages":[],"crashed":false,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.819,"silent_seconds":0.082,"starved_seconds":0.0,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"mxnet"},"failures":[],"hidden":[],"staged":[],"shortage":null,"gpu_need":null,"wants_arguments":false,"native_frames":[]}');
INSERT INTO public.observations VALUES (19, '7179cffaa510', '{"outcome":{"output":"","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[4],"[[0. 1.]\n [0. 1.]]\n"]],"calls":[],"has_avx512":true,"packages":[],"crashed":false,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.475,"silent_seconds":0.051,"starved_seconds":0.0,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"mxnet"},"failures":[],"hidden":[],"staged":[],"shortage":null,"gpu_need":null,"wants_arguments":false,"native_frames":[]}');


INSERT INTO public.repositories VALUES (1, 'acme/nets', 1001, false, '2027-01-03 03:13:21', NULL, NULL, '2027-01-03 02:18:20.840103', '2027-01-03 02:18:20.840103', NULL, NULL, NULL, NULL, NULL, '2027-01-03 03:18:20.86775', 0);
INSERT INTO public.repositories VALUES (2, 'pytorch/pytorch', 1007, false, '2027-01-03 03:13:27', NULL, NULL, '2027-01-03 02:18:21.89689', '2027-01-03 02:18:21.89689', NULL, NULL, NULL, NULL, NULL, '2027-01-03 03:18:21.932146', 0);


INSERT INTO public.requests VALUES (1, 1, 0);
INSERT INTO public.requests VALUES (1, 2, 0);
INSERT INTO public.requests VALUES (2, 5, 0);
INSERT INTO public.requests VALUES (2, 6, 0);
INSERT INTO public.requests VALUES (1, 7, 0);
INSERT INTO public.requests VALUES (1, 8, 0);
INSERT INTO public.requests VALUES (1, 9, 0);
INSERT INTO public.requests VALUES (1, 10, 0);
INSERT INTO public.requests VALUES (1, 11, 0);
INSERT INTO public.requests VALUES (1, 12, 0);
INSERT INTO public.requests VALUES (1, 13, 0);
INSERT INTO public.requests VALUES (5, 14, 0);
INSERT INTO public.requests VALUES (6, 15, 1);
INSERT INTO public.requests VALUES (5, 16, 0);
INSERT INTO public.requests VALUES (6, 17, 1);
INSERT INTO public.requests VALUES (3, 1, 2);
INSERT INTO public.requests VALUES (3, 2, 2);
INSERT INTO public.requests VALUES (3, 7, 2);
INSERT INTO public.requests VALUES (3, 8, 2);
INSERT INTO public.requests VALUES (3, 9, 2);
INSERT INTO public.requests VALUES (3, 10, 2);
INSERT INTO public.requests VALUES (3, 11, 2);
INSERT INTO public.requests VALUES (3, 12, 2);
INSERT INTO public.requests VALUES (3, 13, 2);
INSERT INTO public.requests VALUES (3, 18, 3);
INSERT INTO public.requests VALUES (3, 19, 3);
INSERT INTO public.requests VALUES (8, 20, 0);
INSERT INTO public.requests VALUES (8, 21, 0);


INSERT INTO public.revisions VALUES (1, 1, '780926afcb6abe6f4b20c7841d99f4e923c4d644194074098db611aac01cc534', NULL, '{"kind":"code_block","posts":[0]}', '[]', NULL, '2027-01-03 03:18:20.942467', NULL, NULL);
INSERT INTO public.revisions VALUES (2, 2, '9ceac4350389aa0211b36cc5659571d8ea7a2e96ff1c84bec0093823b39e1ba2', NULL, '{"kind":"edit","posts":[]}', '[]', 'the API token''s holder', '2027-01-03 03:18:21.242076', NULL, NULL);
INSERT INTO public.revisions VALUES (3, 2, 'f80dcdfeb70bc6bcddd31b65fbc3e30f2712fd6c56f7f5c70986dbd0caf88208', NULL, '{"kind":"edit","posts":[]}', '[]', 'the API token''s holder', '2027-01-03 03:18:21.307884', NULL, NULL);
INSERT INTO public.revisions VALUES (4, 5, 'c577084ba045a8e4a647ed45573bf5f4cf36d57631f245751922eb6926fa1ffb', NULL, '{"kind":"edit","posts":[]}', '[]', 'the API token''s holder', '2027-01-03 03:18:22.04929', NULL, NULL);
INSERT INTO public.revisions VALUES (5, 8, '7b6adb66f1638005388b8f610ce5c39b06545cc34a84d759127b68ab63f322c0', NULL, '{"kind":"code_block","posts":[0]}', '[]', NULL, '2027-01-03 03:18:22.973731', NULL, NULL);


INSERT INTO public.runs VALUES ('f80dcdfeb70bc6bcddd31b65fbc3e30f2712fd6c56f7f5c70986dbd0caf88208', '1.6.0-cpu', 'd98dea2130b89168', 'cell', NULL, false, NULL, true, NULL, '2027-01-03 03:18:21.341648', 5, 'cpu', 12, 'done', 1, NULL, NULL, 'a worker', NULL, '2027-01-03 03:18:21.342076', '2027-01-03 03:18:21.366109', '2027-01-03 03:18:21.374507', '{"output":"the sum is 3.0\n","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[2],"the sum is 3.0\n"]],"calls":[],"has_avx512":true,"packages":[],"crashed":false,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.953,"silent_seconds":0.084,"starved_seconds":0.1,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"mxnet"}', NULL, 'plain', NULL);
INSERT INTO public.runs VALUES ('f80dcdfeb70bc6bcddd31b65fbc3e30f2712fd6c56f7f5c70986dbd0caf88208', '1.5.1-cpu', '18714a9ca0bf5e8f', 'cell', NULL, false, NULL, true, NULL, '2027-01-03 03:18:21.344076', 6, 'cpu', 12, 'done', 1, NULL, NULL, 'a worker', NULL, '2027-01-03 03:18:21.344325', '2027-01-03 03:18:21.393807', '2027-01-03 03:18:21.398596', '{"output":"the sum is 3.0\n","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[2],"the sum is 3.0\n"]],"calls":[],"has_avx512":true,"packages":[],"crashed":false,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.488,"silent_seconds":0.07,"starved_seconds":0.1,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"mxnet"}', NULL, 'plain', NULL);
INSERT INTO public.runs VALUES ('780926afcb6abe6f4b20c7841d99f4e923c4d644194074098db611aac01cc534', '1.6.0-cpu', 'd98dea2130b89168', 'cell', NULL, false, NULL, true, 'ann', '2027-01-03 03:18:20.92738', 1, 'cpu', 20, 'done', 1, NULL, NULL, 'a worker', NULL, '2027-01-03 03:18:20.92869', '2027-01-03 03:18:21.417476', '2027-01-03 03:18:21.42376', '{"output":"[[0. 1.]\n [0. 1.]]\n","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[4],"[[0. 1.]\n [0. 1.]]\n"]],"calls":[],"has_avx512":true,"packages":[],"crashed":false,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.845,"silent_seconds":0.089,"starved_seconds":0.0,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"mxnet"}', NULL, 'plain', NULL);
INSERT INTO public.runs VALUES ('780926afcb6abe6f4b20c7841d99f4e923c4d644194074098db611aac01cc534', '1.5.1-cpu', '18714a9ca0bf5e8f', 'cell', NULL, false, NULL, true, 'ann', '2027-01-03 03:18:20.934078', 2, 'cpu', 20, 'done', 1, NULL, NULL, 'a worker', NULL, '2027-01-03 03:18:20.934509', '2027-01-03 03:18:21.446652', '2027-01-03 03:18:21.456466', '{"output":"Traceback (most recent call last):\n  File \"script.py\", line 4, in <module>\n    print(y.asnumpy())\n  File \"/opt/site-packages/mxnet/ndarray/ndarray.py\", line 1996, in asnumpy\n    ctypes.c_size_t(data.size)))\n  File \"/opt/site-packages/mxnet/base.py\", line 253, in check_call\n    raise MXNetError(py_str(_LIB.MXGetLastError()))\nmxnet.base.MXNetError: [03:18:13] src/operator/tensor/./ordering_op-inl.h:551: This operation does not support float16\nStack trace:\n  [bt] (0) /opt/site-packages/mxnet/libmxnet.so(+0x2795cb) [0x7f28ec0795cb]\n  [bt] (1) /opt/site-packages/mxnet/libmxnet.so(+0x226ad7e) [0x7f28ee06ad7e]\n  [bt] (2) /opt/site-packages/mxnet/libmxnet.so(mxnet::imperative::PushFCompute(std::function<void (nnvm::NodeAttrs const&, mxnet::OpContext const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&)> const&, nnvm::Op const*, nnvm::NodeAttrs const&, mxnet::Context const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::Resource, std::allocator<mxnet::Resource> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<unsigned int, std::allocator<unsigned int> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&)::{lambda(mxnet::RunContext)#1}::operator()(mxnet::RunContext) const+0x2e8) [0x7f28ee210228]\n  [bt] (3) /opt/site-packages/mxnet/libmxnet.so(+0x235e164) [0x7f28ee15e164]\n  [bt] (4) /opt/site-packages/mxnet/libmxnet.so(+0x236b1d9) [0x7f28ee16b1d9]\n  [bt] (5) /opt/site-packages/mxnet/libmxnet.so(+0x236e444) [0x7f28ee16e444]\n  [bt] (6) /opt/site-packages/mxnet/libmxnet.so(+0x23699e4) [0x7f28ee1699e4]\n  [bt] (7) /opt/python/bin/../lib/libstdc++.so.6(+0xf5d0f) [0x7f28eb6f5d0f]\n  [bt] (8) /lib64/libc.so.6(+0x891f5) [0x7f28f71431f5]\n\n\n","exit_code":1,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":false,"was_idle":false,"raised":["Traceback (most recent call last):\n  File \"script.py\", line 4, in <module>\n    print(y.asnumpy())\n  File \"/opt/site-packages/mxnet/ndarray/ndarray.py\", line 1996, in asnumpy\n    ctypes.c_size_t(data.size)))\n  File \"/opt/site-packages/mxnet/base.py\", line 253, in check_call\n    raise MXNetError(py_str(_LIB.MXGetLastError()))\nmxnet.base.MXNetError: [03:18:13] src/operator/tensor/./ordering_op-inl.h:551: This operation does not support float16\nStack trace:\n  [bt] (0) /opt/site-packages/mxnet/libmxnet.so(+0x2795cb) [0x7f28ec0795cb]\n  [bt] (1) /opt/site-packages/mxnet/libmxnet.so(+0x226ad7e) [0x7f28ee06ad7e]\n  [bt] (2) /opt/site-packages/mxnet/libmxnet.so(mxnet::imperative::PushFCompute(std::function<void (nnvm::NodeAttrs const&, mxnet::OpContext const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&)> const&, nnvm::Op const*, nnvm::NodeAttrs const&, mxnet::Context const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::Resource, std::allocator<mxnet::Resource> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<unsigned int, std::allocator<unsigned int> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&)::{lambda(mxnet::RunContext)#1}::operator()(mxnet::RunContext) const+0x2e8) [0x7f28ee210228]\n  [bt] (3) /opt/site-packages/mxnet/libmxnet.so(+0x235e164) [0x7f28ee15e164]\n  [bt] (4) /opt/site-packages/mxnet/libmxnet.so(+0x236b1d9) [0x7f28ee16b1d9]\n  [bt] (5) /opt/site-packages/mxnet/libmxnet.so(+0x236e444) [0x7f28ee16e444]\n  [bt] (6) /opt/site-packages/mxnet/libmxnet.so(+0x23699e4) [0x7f28ee1699e4]\n  [bt] (7) /opt/python/bin/../lib/libstdc++.so.6(+0xf5d0f) [0x7f28eb6f5d0f]\n  [bt] (8) /lib64/libc.so.6(+0x891f5) [0x7f28f71431f5]\n\n\n"],"printed":[],"calls":[],"has_avx512":true,"packages":[],"crashed":false,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.494,"silent_seconds":0.095,"starved_seconds":0.1,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"mxnet"}', NULL, 'plain', NULL);
INSERT INTO public.runs VALUES ('780926afcb6abe6f4b20c7841d99f4e923c4d644194074098db611aac01cc534', '1.5.1-cpu', '18714a9ca0bf5e8f', 'repeat', NULL, false, NULL, true, 'ann', '2027-01-03 03:18:21.473583', 7, 'cpu', 19, 'done', 1, NULL, NULL, 'a worker', NULL, '2027-01-03 03:18:21.474008', '2027-01-03 03:18:21.496476', '2027-01-03 03:18:21.505412', '{"output":"Traceback (most recent call last):\n  File \"script.py\", line 4, in <module>\n    print(y.asnumpy())\n  File \"/opt/site-packages/mxnet/ndarray/ndarray.py\", line 1996, in asnumpy\n    ctypes.c_size_t(data.size)))\n  File \"/opt/site-packages/mxnet/base.py\", line 253, in check_call\n    raise MXNetError(py_str(_LIB.MXGetLastError()))\nmxnet.base.MXNetError: [03:18:13] src/operator/tensor/./ordering_op-inl.h:551: This operation does not support float16\nStack trace:\n  [bt] (0) /opt/site-packages/mxnet/libmxnet.so(+0x2795cb) [0x7f28ec0795cb]\n  [bt] (1) /opt/site-packages/mxnet/libmxnet.so(+0x226ad7e) [0x7f28ee06ad7e]\n  [bt] (2) /opt/site-packages/mxnet/libmxnet.so(mxnet::imperative::PushFCompute(std::function<void (nnvm::NodeAttrs const&, mxnet::OpContext const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&)> const&, nnvm::Op const*, nnvm::NodeAttrs const&, mxnet::Context const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::Resource, std::allocator<mxnet::Resource> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<unsigned int, std::allocator<unsigned int> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&)::{lambda(mxnet::RunContext)#1}::operator()(mxnet::RunContext) const+0x2e8) [0x7f28ee210228]\n  [bt] (3) /opt/site-packages/mxnet/libmxnet.so(+0x235e164) [0x7f28ee15e164]\n  [bt] (4) /opt/site-packages/mxnet/libmxnet.so(+0x236b1d9) [0x7f28ee16b1d9]\n  [bt] (5) /opt/site-packages/mxnet/libmxnet.so(+0x236e444) [0x7f28ee16e444]\n  [bt] (6) /opt/site-packages/mxnet/libmxnet.so(+0x23699e4) [0x7f28ee1699e4]\n  [bt] (7) /opt/python/bin/../lib/libstdc++.so.6(+0xf5d0f) [0x7f28eb6f5d0f]\n  [bt] (8) /lib64/libc.so.6(+0x891f5) [0x7f28f71431f5]\n\n\n","exit_code":1,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":false,"was_idle":false,"raised":["Traceback (most recent call last):\n  File \"script.py\", line 4, in <module>\n    print(y.asnumpy())\n  File \"/opt/site-packages/mxnet/ndarray/ndarray.py\", line 1996, in asnumpy\n    ctypes.c_size_t(data.size)))\n  File \"/opt/site-packages/mxnet/base.py\", line 253, in check_call\n    raise MXNetError(py_str(_LIB.MXGetLastError()))\nmxnet.base.MXNetError: [03:18:13] src/operator/tensor/./ordering_op-inl.h:551: This operation does not support float16\nStack trace:\n  [bt] (0) /opt/site-packages/mxnet/libmxnet.so(+0x2795cb) [0x7f28ec0795cb]\n  [bt] (1) /opt/site-packages/mxnet/libmxnet.so(+0x226ad7e) [0x7f28ee06ad7e]\n  [bt] (2) /opt/site-packages/mxnet/libmxnet.so(mxnet::imperative::PushFCompute(std::function<void (nnvm::NodeAttrs const&, mxnet::OpContext const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&)> const&, nnvm::Op const*, nnvm::NodeAttrs const&, mxnet::Context const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::Resource, std::allocator<mxnet::Resource> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<unsigned int, std::allocator<unsigned int> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&)::{lambda(mxnet::RunContext)#1}::operator()(mxnet::RunContext) const+0x2e8) [0x7f28ee210228]\n  [bt] (3) /opt/site-packages/mxnet/libmxnet.so(+0x235e164) [0x7f28ee15e164]\n  [bt] (4) /opt/site-packages/mxnet/libmxnet.so(+0x236b1d9) [0x7f28ee16b1d9]\n  [bt] (5) /opt/site-packages/mxnet/libmxnet.so(+0x236e444) [0x7f28ee16e444]\n  [bt] (6) /opt/site-packages/mxnet/libmxnet.so(+0x23699e4) [0x7f28ee1699e4]\n  [bt] (7) /opt/python/bin/../lib/libstdc++.so.6(+0xf5d0f) [0x7f28eb6f5d0f]\n  [bt] (8) /lib64/libc.so.6(+0x891f5) [0x7f28f71431f5]\n\n\n"],"printed":[],"calls":[],"has_avx512":true,"packages":[],"crashed":false,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.494,"silent_seconds":0.095,"starved_seconds":0.1,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"mxnet"}', NULL, 'plain', NULL);
INSERT INTO public.runs VALUES ('780926afcb6abe6f4b20c7841d99f4e923c4d644194074098db611aac01cc534', '1.5.1-cpu', '18714a9ca0bf5e8f', 'repeat', NULL, false, NULL, true, 'ann', '2027-01-03 03:18:21.476318', 8, 'cpu', 19, 'done', 1, NULL, NULL, 'a worker', NULL, '2027-01-03 03:18:21.476576', '2027-01-03 03:18:21.530901', '2027-01-03 03:18:21.538838', '{"output":"Traceback (most recent call last):\n  File \"script.py\", line 4, in <module>\n    print(y.asnumpy())\n  File \"/opt/site-packages/mxnet/ndarray/ndarray.py\", line 1996, in asnumpy\n    ctypes.c_size_t(data.size)))\n  File \"/opt/site-packages/mxnet/base.py\", line 253, in check_call\n    raise MXNetError(py_str(_LIB.MXGetLastError()))\nmxnet.base.MXNetError: [03:18:13] src/operator/tensor/./ordering_op-inl.h:551: This operation does not support float16\nStack trace:\n  [bt] (0) /opt/site-packages/mxnet/libmxnet.so(+0x2795cb) [0x7f28ec0795cb]\n  [bt] (1) /opt/site-packages/mxnet/libmxnet.so(+0x226ad7e) [0x7f28ee06ad7e]\n  [bt] (2) /opt/site-packages/mxnet/libmxnet.so(mxnet::imperative::PushFCompute(std::function<void (nnvm::NodeAttrs const&, mxnet::OpContext const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&)> const&, nnvm::Op const*, nnvm::NodeAttrs const&, mxnet::Context const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::Resource, std::allocator<mxnet::Resource> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<unsigned int, std::allocator<unsigned int> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&)::{lambda(mxnet::RunContext)#1}::operator()(mxnet::RunContext) const+0x2e8) [0x7f28ee210228]\n  [bt] (3) /opt/site-packages/mxnet/libmxnet.so(+0x235e164) [0x7f28ee15e164]\n  [bt] (4) /opt/site-packages/mxnet/libmxnet.so(+0x236b1d9) [0x7f28ee16b1d9]\n  [bt] (5) /opt/site-packages/mxnet/libmxnet.so(+0x236e444) [0x7f28ee16e444]\n  [bt] (6) /opt/site-packages/mxnet/libmxnet.so(+0x23699e4) [0x7f28ee1699e4]\n  [bt] (7) /opt/python/bin/../lib/libstdc++.so.6(+0xf5d0f) [0x7f28eb6f5d0f]\n  [bt] (8) /lib64/libc.so.6(+0x891f5) [0x7f28f71431f5]\n\n\n","exit_code":1,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":false,"was_idle":false,"raised":["Traceback (most recent call last):\n  File \"script.py\", line 4, in <module>\n    print(y.asnumpy())\n  File \"/opt/site-packages/mxnet/ndarray/ndarray.py\", line 1996, in asnumpy\n    ctypes.c_size_t(data.size)))\n  File \"/opt/site-packages/mxnet/base.py\", line 253, in check_call\n    raise MXNetError(py_str(_LIB.MXGetLastError()))\nmxnet.base.MXNetError: [03:18:13] src/operator/tensor/./ordering_op-inl.h:551: This operation does not support float16\nStack trace:\n  [bt] (0) /opt/site-packages/mxnet/libmxnet.so(+0x2795cb) [0x7f28ec0795cb]\n  [bt] (1) /opt/site-packages/mxnet/libmxnet.so(+0x226ad7e) [0x7f28ee06ad7e]\n  [bt] (2) /opt/site-packages/mxnet/libmxnet.so(mxnet::imperative::PushFCompute(std::function<void (nnvm::NodeAttrs const&, mxnet::OpContext const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&)> const&, nnvm::Op const*, nnvm::NodeAttrs const&, mxnet::Context const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::Resource, std::allocator<mxnet::Resource> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<unsigned int, std::allocator<unsigned int> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&)::{lambda(mxnet::RunContext)#1}::operator()(mxnet::RunContext) const+0x2e8) [0x7f28ee210228]\n  [bt] (3) /opt/site-packages/mxnet/libmxnet.so(+0x235e164) [0x7f28ee15e164]\n  [bt] (4) /opt/site-packages/mxnet/libmxnet.so(+0x236b1d9) [0x7f28ee16b1d9]\n  [bt] (5) /opt/site-packages/mxnet/libmxnet.so(+0x236e444) [0x7f28ee16e444]\n  [bt] (6) /opt/site-packages/mxnet/libmxnet.so(+0x23699e4) [0x7f28ee1699e4]\n  [bt] (7) /opt/python/bin/../lib/libstdc++.so.6(+0xf5d0f) [0x7f28eb6f5d0f]\n  [bt] (8) /lib64/libc.so.6(+0x891f5) [0x7f28f71431f5]\n\n\n"],"printed":[],"calls":[],"has_avx512":true,"packages":[],"crashed":false,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.494,"silent_seconds":0.095,"starved_seconds":0.1,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"mxnet"}', NULL, 'plain', NULL);
INSERT INTO public.runs VALUES ('780926afcb6abe6f4b20c7841d99f4e923c4d644194074098db611aac01cc534', '1.6.0-cpu', 'd98dea2130b89168', 'repeat', NULL, false, NULL, true, 'ann', '2027-01-03 03:18:21.556359', 10, 'cpu', 19, 'done', 1, NULL, NULL, 'a worker', NULL, '2027-01-03 03:18:21.55672', '2027-01-03 03:18:21.598682', '2027-01-03 03:18:21.603271', '{"output":"[[0. 1.]\n [0. 1.]]\n","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[4],"[[0. 1.]\n [0. 1.]]\n"]],"calls":[],"has_avx512":true,"packages":[],"crashed":false,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.845,"silent_seconds":0.089,"starved_seconds":0.0,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"mxnet"}', NULL, 'plain', NULL);
INSERT INTO public.runs VALUES ('780926afcb6abe6f4b20c7841d99f4e923c4d644194074098db611aac01cc534', '1.6.0-cpu', 'd98dea2130b89168', 'repeat', NULL, false, NULL, true, 'ann', '2027-01-03 03:18:21.562222', 13, 'cpu', 19, 'done', 1, NULL, NULL, 'a worker', NULL, '2027-01-03 03:18:21.562401', '2027-01-03 03:18:21.663581', '2027-01-03 03:18:21.668769', '{"output":"[[0. 1.]\n [0. 1.]]\n","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[4],"[[0. 1.]\n [0. 1.]]\n"]],"calls":[],"has_avx512":true,"packages":[],"crashed":false,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.845,"silent_seconds":0.089,"starved_seconds":0.0,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"mxnet"}', NULL, 'plain', NULL);
INSERT INTO public.runs VALUES ('780926afcb6abe6f4b20c7841d99f4e923c4d644194074098db611aac01cc534', '1.5.1-cpu', '18714a9ca0bf5e8f', 'diagnose', NULL, false, NULL, true, 'ann', '2027-01-03 03:18:21.478537', 9, 'cpu', 19, 'done', 1, NULL, NULL, 'a worker', NULL, '2027-01-03 03:18:21.478768', '2027-01-03 03:18:21.574693', '2027-01-03 03:18:21.579733', '{"output":"[03:18:13] src/engine/engine.cc:55: MXNet start using engine: NaiveEngine\nTraceback (most recent call last):\n  File \"script.py\", line 3, in <module>\n    y = mx.nd.topk(x, k=2)\n  File \"<string>\", line 80, in topk\n  File \"/opt/site-packages/mxnet/_ctypes/ndarray.py\", line 92, in _imperative_invoke\n    ctypes.byref(out_stypes)))\n  File \"/opt/site-packages/mxnet/base.py\", line 253, in check_call\n    raise MXNetError(py_str(_LIB.MXGetLastError()))\nmxnet.base.MXNetError: [03:18:13] src/operator/tensor/./ordering_op-inl.h:551: This operation does not support float16\nStack trace:\n  [bt] (0) /opt/site-packages/mxnet/libmxnet.so(+0x2795cb) [0x7f47104795cb]\n  [bt] (1) /opt/site-packages/mxnet/libmxnet.so(+0x226ad7e) [0x7f471246ad7e]\n  [bt] (2) /opt/site-packages/mxnet/libmxnet.so(mxnet::imperative::PushFCompute(std::function<void (nnvm::NodeAttrs const&, mxnet::OpContext const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&)> const&, nnvm::Op const*, nnvm::NodeAttrs const&, mxnet::Context const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::Resource, std::allocator<mxnet::Resource> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<unsigned int, std::allocator<unsigned int> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&)::{lambda(mxnet::RunContext)#1}::operator()(mxnet::RunContext) const+0x2e8) [0x7f4712610228]\n  [bt] (3) /opt/site-packages/mxnet/libmxnet.so(+0x2355f34) [0x7f4712555f34]\n  [bt] (4) /opt/site-packages/mxnet/libmxnet.so(+0x2357d56) [0x7f4712557d56]\n  [bt] (5) /opt/site-packages/mxnet/libmxnet.so(+0x235712f) [0x7f471255712f]\n  [bt] (6) /opt/site-packages/mxnet/libmxnet.so(mxnet::imperative::PushFCompute(std::function<void (nnvm::NodeAttrs const&, mxnet::OpContext const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&)> const&, nnvm::Op const*, nnvm::NodeAttrs const&, mxnet::Context const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::Resource, std::allocator<mxnet::Resource> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<unsigned int, std::allocator<unsigned int> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&)+0x34d) [0x7f471260f5dd]\n  [bt] (7) /opt/site-packages/mxnet/libmxnet.so(mxnet::Imperative::InvokeOp(mxnet::Context const&, nnvm::NodeAttrs const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&, mxnet::DispatchMode, mxnet::OpStatePtr)+0x2bc) [0x7f4712613b5c]\n  [bt] (8) /opt/site-packages/mxnet/libmxnet.so(mxnet::Imperative::Invoke(mxnet::Context const&, nnvm::NodeAttrs const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&)+0x25b) [0x7f471261494b]\n\n\n","exit_code":1,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":false,"was_idle":false,"raised":["Traceback (most recent call last):\n  File \"script.py\", line 3, in <module>\n    y = mx.nd.topk(x, k=2)\n  File \"<string>\", line 80, in topk\n  File \"/opt/site-packages/mxnet/_ctypes/ndarray.py\", line 92, in _imperative_invoke\n    ctypes.byref(out_stypes)))\n  File \"/opt/site-packages/mxnet/base.py\", line 253, in check_call\n    raise MXNetError(py_str(_LIB.MXGetLastError()))\nmxnet.base.MXNetError: [03:18:13] src/operator/tensor/./ordering_op-inl.h:551: This operation does not support float16\nStack trace:\n  [bt] (0) /opt/site-packages/mxnet/libmxnet.so(+0x2795cb) [0x7f47104795cb]\n  [bt] (1) /opt/site-packages/mxnet/libmxnet.so(+0x226ad7e) [0x7f471246ad7e]\n  [bt] (2) /opt/site-packages/mxnet/libmxnet.so(mxnet::imperative::PushFCompute(std::function<void (nnvm::NodeAttrs const&, mxnet::OpContext const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&)> const&, nnvm::Op const*, nnvm::NodeAttrs const&, mxnet::Context const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::Resource, std::allocator<mxnet::Resource> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<unsigned int, std::allocator<unsigned int> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&)::{lambda(mxnet::RunContext)#1}::operator()(mxnet::RunContext) const+0x2e8) [0x7f4712610228]\n  [bt] (3) /opt/site-packages/mxnet/libmxnet.so(+0x2355f34) [0x7f4712555f34]\n  [bt] (4) /opt/site-packages/mxnet/libmxnet.so(+0x2357d56) [0x7f4712557d56]\n  [bt] (5) /opt/site-packages/mxnet/libmxnet.so(+0x235712f) [0x7f471255712f]\n  [bt] (6) /opt/site-packages/mxnet/libmxnet.so(mxnet::imperative::PushFCompute(std::function<void (nnvm::NodeAttrs const&, mxnet::OpContext const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&, std::vector<mxnet::TBlob, std::allocator<mxnet::TBlob> > const&)> const&, nnvm::Op const*, nnvm::NodeAttrs const&, mxnet::Context const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::engine::Var*, std::allocator<mxnet::engine::Var*> > const&, std::vector<mxnet::Resource, std::allocator<mxnet::Resource> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<unsigned int, std::allocator<unsigned int> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&)+0x34d) [0x7f471260f5dd]\n  [bt] (7) /opt/site-packages/mxnet/libmxnet.so(mxnet::Imperative::InvokeOp(mxnet::Context const&, nnvm::NodeAttrs const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::OpReqType, std::allocator<mxnet::OpReqType> > const&, mxnet::DispatchMode, mxnet::OpStatePtr)+0x2bc) [0x7f4712613b5c]\n  [bt] (8) /opt/site-packages/mxnet/libmxnet.so(mxnet::Imperative::Invoke(mxnet::Context const&, nnvm::NodeAttrs const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&, std::vector<mxnet::NDArray*, std::allocator<mxnet::NDArray*> > const&)+0x25b) [0x7f471261494b]\n\n\n"],"printed":[],"calls":[],"has_avx512":true,"packages":[],"crashed":false,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.615,"silent_seconds":0.109,"starved_seconds":0.0,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"mxnet"}', NULL, 'synchronous', NULL);
INSERT INTO public.runs VALUES ('780926afcb6abe6f4b20c7841d99f4e923c4d644194074098db611aac01cc534', '1.6.0-cpu', 'd98dea2130b89168', 'repeat', NULL, false, NULL, true, 'ann', '2027-01-03 03:18:21.558819', 11, 'cpu', 19, 'done', 1, NULL, NULL, 'a worker', NULL, '2027-01-03 03:18:21.559038', '2027-01-03 03:18:21.61903', '2027-01-03 03:18:21.623444', '{"output":"[[0. 1.]\n [0. 1.]]\n","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[4],"[[0. 1.]\n [0. 1.]]\n"]],"calls":[],"has_avx512":true,"packages":[],"crashed":false,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.845,"silent_seconds":0.089,"starved_seconds":0.0,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"mxnet"}', NULL, 'plain', NULL);
INSERT INTO public.runs VALUES ('780926afcb6abe6f4b20c7841d99f4e923c4d644194074098db611aac01cc534', '1.6.0-cpu', 'd98dea2130b89168', 'repeat', NULL, false, NULL, true, 'ann', '2027-01-03 03:18:21.560566', 12, 'cpu', 19, 'done', 1, NULL, NULL, 'a worker', NULL, '2027-01-03 03:18:21.560744', '2027-01-03 03:18:21.639826', '2027-01-03 03:18:21.645313', '{"output":"[[0. 1.]\n [0. 1.]]\n","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[4],"[[0. 1.]\n [0. 1.]]\n"]],"calls":[],"has_avx512":true,"packages":[],"crashed":false,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.845,"silent_seconds":0.089,"starved_seconds":0.0,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"mxnet"}', NULL, 'plain', NULL);
INSERT INTO public.runs VALUES ('c577084ba045a8e4a647ed45573bf5f4cf36d57631f245751922eb6926fa1ffb', 'torch-2.14.1-cpu', '95d255b4059c581c', 'cell', NULL, false, NULL, true, NULL, '2027-01-03 03:18:22.071433', 14, 'cpu', 12, 'done', 1, NULL, NULL, 'a worker', NULL, '2027-01-03 03:18:22.071793', '2027-01-03 03:18:22.164038', '2027-01-03 03:18:22.173029', '{"output":"Fatal Python error: Floating-point exception\n\nCurrent thread 0x00007fa8141b5740 (most recent call first):\n  File \"script.py\", line 2 in <module>\n  File \"/opt/harness/harness.py\", line 45 in run_script\n  File \"/opt/harness/harness.py\", line 125 in <module>\n","exit_code":null,"signal":"SIGFPE","limit":null,"error":null,"lacks":null,"imported":true,"finished":false,"was_idle":false,"raised":[],"printed":[],"calls":[],"has_avx512":true,"packages":[],"crashed":true,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":1.226,"silent_seconds":1.226,"starved_seconds":0.1,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"pytorch"}', NULL, 'plain', NULL);
INSERT INTO public.runs VALUES ('c577084ba045a8e4a647ed45573bf5f4cf36d57631f245751922eb6926fa1ffb', 'torch-2.14.1-cpu', '95d255b4059c581c', 'diagnose', NULL, false, NULL, true, NULL, '2027-01-03 03:18:22.189804', 16, 'cpu', 11, 'done', 1, NULL, NULL, 'a worker', NULL, '2027-01-03 03:18:22.190249', '2027-01-03 03:18:22.205389', '2027-01-03 03:18:22.211634', '{"output":"*** Aborted at 1798946296 (unix time) try \"date -d @1798946296\" if you are using GNU date ***\nPC: @                0x0 (unknown)\n*** SIGFPE (@0x7efe33b9834e) received by PID 2 (TID 0x7efe44580740) from PID 867795790; stack trace: ***\n    @     0x7efe2a9e6197 google::(anonymous namespace)::FailureSignalHandler()\n    @     0x7efe445c1050 (unknown)\n    @     0x7efe33b9834e _ZN3c1012function_refIFvPPcPKlllEE11callback_fnIZN2at18TensorIteratorBase15loop_2d_from_1dIZNS8_6native4AVX210cpu_kernelIZZZNSB_12_GLOBAL__N_1L16div_trunc_kernelERS9_ENKUlvE_clEvENKUlvE2_clEvEUlllE_EEvSF_OT_lbEUlS2_S4_lE_EEDaRKSJ_EUlS2_S4_llE_EEvlS2_S4_ll\n    @     0x7efe2cda92c8 at::TensorIteratorBase::serial_for_each()\n    @     0x7efe2cda97e8 at::TensorIteratorBase::for_each()\n    @     0x7efe33c7f962 at::native::(anonymous namespace)::div_trunc_kernel()\n    @     0x7efe2e6709ba at::(anonymous namespace)::wrapper_CPU_div_Tensor_mode()\n    @     0x7efe2e670bdf c10::impl::wrap_kernel_functor_unboxed_<>::call()\n    @     0x7efe2ded3679 at::_ops::div_Tensor_mode::redispatch()\n    @     0x7efe310075e7 torch::autograd::VariableType::(anonymous namespace)::div_Tensor_mode()\n    @     0x7efe310081f2 c10::impl::wrap_kernel_functor_unboxed_<>::call()\n    @     0x7efe2df8623e at::_ops::div_Tensor_mode::call()\n    @     0x7efe3b44406e torch::autograd::THPVariable_div()\n    @     0x56264e5d3e28 cfunction_call\n    @     0x56264e5a378e _PyObject_MakeTpCall.localalias\n    @     0x56264e5bc042 _PyEval_EvalFrameDefault\n    @     0x56264e67c279 PyEval_EvalCode\n    @     0x56264e697ecb builtin_exec\n    @     0x56264e5cc96c cfunction_vectorcall_FASTCALL_KEYWORDS\n    @     0x56264e5a5b1e PyObject_Vectorcall\n    @     0x56264e5b61d1 _PyEval_EvalFrameDefault\n    @     0x56264e67c279 PyEval_EvalCode\n    @     0x56264e6bb012 run_eval_code_obj\n    @     0x56264e6b7d3e run_mod\n    @     0x56264e6b448d _PyRun_File\n    @     0x56264e6b3c71 _PyRun_SimpleFile\n    @     0x56264e6b3a4c _PyRun_AnyFile\n    @     0x56264e6b1ef5 Py_RunMain.localalias\n    @     0x56264e66a085 Py_BytesMain\n    @     0x7efe445ac24a (unknown)\n    @     0x7efe445ac305 __libc_start_main\n    @     0x56264e6693c0 (unknown)\n","exit_code":null,"signal":"SIGFPE","limit":null,"error":null,"lacks":null,"imported":true,"finished":false,"was_idle":false,"raised":[],"printed":[],"calls":[],"has_avx512":true,"packages":[],"crashed":false,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.87,"silent_seconds":0.023,"starved_seconds":0.0,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"pytorch"}', NULL, 'debugger', NULL);
INSERT INTO public.runs VALUES ('581b0879181b14703468874a5e291d965daeb39b8e6f9555be5f4a04a89a7f58', 'torch-2.14.1-cpu', '95d255b4059c581c', 'cell', NULL, false, NULL, true, 'the agent', '2027-01-03 03:18:22.121863', 15, 'cpu', 24, 'done', 1, NULL, NULL, 'a worker', NULL, '2027-01-03 03:18:22.122146', '2027-01-03 03:18:22.229318', '2027-01-03 03:18:22.235515', '{"output":"Fatal Python error: Floating-point exception\n\nCurrent thread 0x00007f1f4ab18740 (most recent call first):\n  File \"script.py\", line 2 in <module>\n  File \"/opt/harness/harness.py\", line 45 in run_script\n  File \"/opt/harness/harness.py\", line 125 in <module>\n","exit_code":null,"signal":"SIGFPE","limit":null,"error":null,"lacks":null,"imported":true,"finished":false,"was_idle":false,"raised":[],"printed":[],"calls":[],"has_avx512":true,"packages":[],"crashed":true,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.801,"silent_seconds":0.801,"starved_seconds":0.0,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"pytorch"}', NULL, 'plain', NULL);
INSERT INTO public.runs VALUES ('5e14f90007a7f05f8b1c5f02c27d9dda4181a06a2936eec31eea339c76afa079', '1.6.0-cpu', 'd98dea2130b89168', 'cell', NULL, false, NULL, true, 'the agent', '2027-01-03 03:18:22.75395', 18, 'cpu', 24, 'done', 1, NULL, NULL, 'a worker', NULL, '2027-01-03 03:18:22.754356', '2027-01-03 03:18:22.770902', '2027-01-03 03:18:22.777501', '{"output":"[[0. 1.]\n [0. 1.]]\n","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[4],"[[0. 1.]\n [0. 1.]]\n"]],"calls":[],"has_avx512":true,"packages":[],"crashed":false,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.819,"silent_seconds":0.082,"starved_seconds":0.0,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"mxnet"}', NULL, 'plain', NULL);
INSERT INTO public.runs VALUES ('581b0879181b14703468874a5e291d965daeb39b8e6f9555be5f4a04a89a7f58', 'torch-2.14.1-cpu', '95d255b4059c581c', 'diagnose', NULL, false, NULL, true, 'the agent', '2027-01-03 03:18:22.251673', 17, 'cpu', 24, 'done', 1, NULL, NULL, 'a worker', NULL, '2027-01-03 03:18:22.252053', '2027-01-03 03:18:22.26416', '2027-01-03 03:18:22.268796', '{"output":"*** Aborted at 1798946298 (unix time) try \"date -d @1798946298\" if you are using GNU date ***\nPC: @                0x0 (unknown)\n*** SIGFPE (@0x7f62fd39834e) received by PID 2 (TID 0x7f630de51740) from PID 18446744073662989134; stack trace: ***\n    @     0x7f62f44d7197 google::(anonymous namespace)::FailureSignalHandler()\n    @     0x7f630de92050 (unknown)\n    @     0x7f62fd39834e _ZN3c1012function_refIFvPPcPKlllEE11callback_fnIZN2at18TensorIteratorBase15loop_2d_from_1dIZNS8_6native4AVX210cpu_kernelIZZZNSB_12_GLOBAL__N_1L16div_trunc_kernelERS9_ENKUlvE_clEvENKUlvE2_clEvEUlllE_EEvSF_OT_lbEUlS2_S4_lE_EEDaRKSJ_EUlS2_S4_llE_EEvlS2_S4_ll\n    @     0x7f62f65a92c8 at::TensorIteratorBase::serial_for_each()\n    @     0x7f62f65a97e8 at::TensorIteratorBase::for_each()\n    @     0x7f62fd47f962 at::native::(anonymous namespace)::div_trunc_kernel()\n    @     0x7f62f7e709ba at::(anonymous namespace)::wrapper_CPU_div_Tensor_mode()\n    @     0x7f62f7e70bdf c10::impl::wrap_kernel_functor_unboxed_<>::call()\n    @     0x7f62f76d3679 at::_ops::div_Tensor_mode::redispatch()\n    @     0x7f62fa8075e7 torch::autograd::VariableType::(anonymous namespace)::div_Tensor_mode()\n    @     0x7f62fa8081f2 c10::impl::wrap_kernel_functor_unboxed_<>::call()\n    @     0x7f62f778623e at::_ops::div_Tensor_mode::call()\n    @     0x7f6304c4406e torch::autograd::THPVariable_div()\n    @     0x5565b0d81e28 cfunction_call\n    @     0x5565b0d5178e _PyObject_MakeTpCall.localalias\n    @     0x5565b0d6a042 _PyEval_EvalFrameDefault\n    @     0x5565b0e2a279 PyEval_EvalCode\n    @     0x5565b0e45ecb builtin_exec\n    @     0x5565b0d7a96c cfunction_vectorcall_FASTCALL_KEYWORDS\n    @     0x5565b0d53b1e PyObject_Vectorcall\n    @     0x5565b0d641d1 _PyEval_EvalFrameDefault\n    @     0x5565b0e2a279 PyEval_EvalCode\n    @     0x5565b0e69012 run_eval_code_obj\n    @     0x5565b0e65d3e run_mod\n    @     0x5565b0e6248d _PyRun_File\n    @     0x5565b0e61c71 _PyRun_SimpleFile\n    @     0x5565b0e61a4c _PyRun_AnyFile\n    @     0x5565b0e5fef5 Py_RunMain.localalias\n    @     0x5565b0e18085 Py_BytesMain\n    @     0x7f630de7d24a (unknown)\n    @     0x7f630de7d305 __libc_start_main\n    @     0x5565b0e173c0 (unknown)\n","exit_code":null,"signal":"SIGFPE","limit":null,"error":null,"lacks":null,"imported":true,"finished":false,"was_idle":false,"raised":[],"printed":[],"calls":[],"has_avx512":true,"packages":[],"crashed":false,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.853,"silent_seconds":0.017,"starved_seconds":0.0,"idle_seconds":0.2,"harness":3,"sandbox":"bubblewrap","library":"pytorch"}', NULL, 'debugger', NULL);
INSERT INTO public.runs VALUES ('5e14f90007a7f05f8b1c5f02c27d9dda4181a06a2936eec31eea339c76afa079', '1.5.1-cpu', '18714a9ca0bf5e8f', 'cell', NULL, false, NULL, true, 'the agent', '2027-01-03 03:18:22.756621', 19, 'cpu', 24, 'done', 1, NULL, NULL, 'a worker', NULL, '2027-01-03 03:18:22.75689', '2027-01-03 03:18:22.794075', '2027-01-03 03:18:22.799905', '{"output":"[[0. 1.]\n [0. 1.]]\n","exit_code":0,"signal":null,"limit":null,"error":null,"lacks":null,"imported":true,"finished":true,"was_idle":false,"raised":[],"printed":[[[4],"[[0. 1.]\n [0. 1.]]\n"]],"calls":[],"has_avx512":true,"packages":[],"crashed":false,"forked":false,"missed_errors":false,"memory_mb":4096,"seconds":0.475,"silent_seconds":0.051,"starved_seconds":0.0,"idle_seconds":0.0,"harness":3,"sandbox":"bubblewrap","library":"mxnet"}', NULL, 'plain', NULL);
INSERT INTO public.runs VALUES ('7b6adb66f1638005388b8f610ce5c39b06545cc34a84d759127b68ab63f322c0', '1.6.0-cpu', NULL, 'cell', NULL, false, NULL, true, 'reporter', '2027-01-03 03:18:22.963729', 20, 'cpu', 20, 'queued', 0, NULL, NULL, NULL, NULL, '2027-01-03 03:18:22.964228', NULL, NULL, NULL, NULL, 'plain', NULL);
INSERT INTO public.runs VALUES ('7b6adb66f1638005388b8f610ce5c39b06545cc34a84d759127b68ab63f322c0', '1.5.1-cpu', NULL, 'cell', NULL, false, NULL, true, 'reporter', '2027-01-03 03:18:22.96703', 21, 'cpu', 20, 'queued', 0, NULL, NULL, NULL, NULL, '2027-01-03 03:18:22.967428', NULL, NULL, NULL, NULL, 'plain', NULL);


INSERT INTO public.scripts VALUES ('780926afcb6abe6f4b20c7841d99f4e923c4d644194074098db611aac01cc534', 'import mxnet as mx
x = mx.nd.ones((2, 3), dtype=''float16'')
y = mx.nd.topk(x, k=2)
print(y.asnumpy())
', '{}', '[]', NULL, '{}', '[]');
INSERT INTO public.scripts VALUES ('9ceac4350389aa0211b36cc5659571d8ea7a2e96ff1c84bec0093823b39e1ba2', 'import mxnet as mx
print(''the sum is'', mx.nd.ones(3).sum().asscalar())
print(''a first try'')
', '{}', '[]', 'the API token''s holder', '{}', '[]');
INSERT INTO public.scripts VALUES ('f80dcdfeb70bc6bcddd31b65fbc3e30f2712fd6c56f7f5c70986dbd0caf88208', 'import mxnet as mx
print(''the sum is'', mx.nd.ones(3).sum().asscalar())
', '{"OMP_NUM_THREADS":"1"}', '["-v"]', 'the API token''s holder', '{}', '[]');
INSERT INTO public.scripts VALUES ('c577084ba045a8e4a647ed45573bf5f4cf36d57631f245751922eb6926fa1ffb', 'import torch
torch.div(torch.tensor([-2**63]), torch.tensor([-1]), rounding_mode=''trunc'')
', '{}', '[]', 'the API token''s holder', '{"data.bin":"ecdee2eabad4a4855d22d65980639dd0084f329264dcec204141da0efa928f15"}', '[]');
INSERT INTO public.scripts VALUES ('581b0879181b14703468874a5e291d965daeb39b8e6f9555be5f4a04a89a7f58', 'import torch
torch.div(torch.tensor([-2**63]), torch.tensor([-1]), rounding_mode=''trunc'')
# tried
', '{}', '[]', NULL, '{}', '[]');
INSERT INTO public.scripts VALUES ('5e14f90007a7f05f8b1c5f02c27d9dda4181a06a2936eec31eea339c76afa079', 'import mxnet as mx
x = mx.nd.ones((2, 3), dtype=''float32'')
y = mx.nd.topk(x, k=2)
print(y.asnumpy())
', '{}', '[]', NULL, '{}', '[]');
INSERT INTO public.scripts VALUES ('7b6adb66f1638005388b8f610ce5c39b06545cc34a84d759127b68ab63f322c0', 'import numpy as np
import mxnet as mx
empty = mx.nd.array(np.zeros((0, 6, 2)))
mx.nd.LeakyReLU(empty, slope=0.1)
mx.nd.waitall()
', '{}', '[]', NULL, '{}', '[]');


INSERT INTO public.terms VALUES ('word does', 3, false);
INSERT INTO public.terms VALUES ('file ordering_op-inl.h', 3, false);
INSERT INTO public.terms VALUES ('word float16', 3, false);
INSERT INTO public.terms VALUES ('word this', 3, false);
INSERT INTO public.terms VALUES ('word operation', 3, false);
INSERT INTO public.terms VALUES ('word support', 3, false);
INSERT INTO public.terms VALUES ('word not', 3, false);
INSERT INTO public.terms VALUES ('=021b16ccd7001fedbda70f20', 3, true);
INSERT INTO public.terms VALUES ('word does', 4, false);
INSERT INTO public.terms VALUES ('file ordering_op-inl.h', 4, false);
INSERT INTO public.terms VALUES ('word float16', 4, false);
INSERT INTO public.terms VALUES ('word this', 4, false);
INSERT INTO public.terms VALUES ('word operation', 4, false);
INSERT INTO public.terms VALUES ('word support', 4, false);
INSERT INTO public.terms VALUES ('word not', 4, false);
INSERT INTO public.terms VALUES ('=021b16ccd7001fedbda70f20', 4, true);
INSERT INTO public.terms VALUES ('word does', 1, false);
INSERT INTO public.terms VALUES ('file ordering_op-inl.h', 1, false);
INSERT INTO public.terms VALUES ('word float16', 1, false);
INSERT INTO public.terms VALUES ('operator topk', 1, false);
INSERT INTO public.terms VALUES ('word this', 1, false);
INSERT INTO public.terms VALUES ('word operation', 1, false);
INSERT INTO public.terms VALUES ('word support', 1, false);
INSERT INTO public.terms VALUES ('word not', 1, false);
INSERT INTO public.terms VALUES ('=f63031b00810dc025a5f186d', 1, true);
INSERT INTO public.terms VALUES ('=021b16ccd7001fedbda70f20', 1, true);
INSERT INTO public.terms VALUES ('file pooling.cc', 2, false);
INSERT INTO public.terms VALUES ('word padded', 2, false);
INSERT INTO public.terms VALUES ('word than', 2, false);
INSERT INTO public.terms VALUES ('word the', 2, false);
INSERT INTO public.terms VALUES ('word input', 2, false);
INSERT INTO public.terms VALUES ('word wider', 2, false);
INSERT INTO public.terms VALUES ('word is', 2, false);
INSERT INTO public.terms VALUES ('word kernel', 2, false);
INSERT INTO public.terms VALUES ('word kernel_fits', 2, false);


INSERT INTO public.trials VALUES (1, 6, 'proposal', '["torch-2.14.1-cpu"]', NULL, 'the agent', 'It divides.', NULL, false, '2027-01-03 03:18:22.113443', '581b0879181b14703468874a5e291d965daeb39b8e6f9555be5f4a04a89a7f58', NULL, NULL, NULL, NULL, 'fails on no build so far.');
INSERT INTO public.trials VALUES (3, 3, 'try', '["1.5.1-cpu","1.6.0-cpu"]', NULL, 'the agent', NULL, NULL, false, '2027-01-03 03:18:22.747374', '5e14f90007a7f05f8b1c5f02c27d9dda4181a06a2936eec31eea339c76afa079', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.trials VALUES (2, 3, 'proposal', '["1.5.1-cpu","1.6.0-cpu"]', NULL, 'the agent', 'Half floats.', NULL, false, '2027-01-03 03:18:22.686801', '780926afcb6abe6f4b20c7841d99f4e923c4d644194074098db611aac01cc534', NULL, NULL, NULL, '{"script":{"code":"import mxnet as mx\nx = mx.nd.ones((2, 3), dtype=''float32'')\ny = mx.nd.topk(x, k=2)\nprint(y.asnumpy())\n","env":{},"args":[],"files":{},"packages":[]},"passes_on":["1.5.1-cpu"]}', 'fails on 1.5.1, passes on 1.6.0. It matches what the report pasted. Its control passes.');


INSERT INTO public.wheel_chunks VALUES ('ecdee2eabad4a4855d22d65980639dd0084f329264dcec204141da0efa928f15', 0, '\x4f6e6c7920697473206279746573206d617474657220686572653a2000ff');


INSERT INTO public.writes VALUES (1, 5, 'label', 'Labelled.', '["crash"]', NULL, 'the API token''s holder', 'e6ec965244fd02cf', 1010, '{"severity":0,"digests":["f6d938504cdd","200a66eb4c82"],"recomputed_at":null}', NULL, false, NULL, '2027-01-03 03:18:22.417062', '2027-01-03 03:18:22.465115');


SELECT pg_catalog.setval('public.actions_id_seq', 9, true);


SELECT pg_catalog.setval('public.choices_id_seq', 3, true);


SELECT pg_catalog.setval('public.clusters_id_seq', 5, true);


SELECT pg_catalog.setval('public.comments_id_seq', 2, true);


SELECT pg_catalog.setval('public.decisions_id_seq', 2, true);


SELECT pg_catalog.setval('public.deliveries_id_seq', 9, true);


SELECT pg_catalog.setval('public.drafts_id_seq', 1, true);


SELECT pg_catalog.setval('public.events_id_seq', 11, true);


SELECT pg_catalog.setval('public.issues_id_seq', 8, true);


SELECT pg_catalog.setval('public.jobs_id_seq', 23, true);


SELECT pg_catalog.setval('public.libraries_id_seq', 1, true);


SELECT pg_catalog.setval('public.repositories_id_seq', 2, true);


SELECT pg_catalog.setval('public.reruns_id_seq', 1, false);


SELECT pg_catalog.setval('public.revisions_id_seq', 5, true);


SELECT pg_catalog.setval('public.runs_id_seq', 21, true);


SELECT pg_catalog.setval('public.trials_id_seq', 3, true);


SELECT pg_catalog.setval('public.writes_id_seq', 1, true);


ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);


ALTER TABLE ONLY public.actions
    ADD CONSTRAINT pk_actions PRIMARY KEY (id);


ALTER TABLE ONLY public.aliases
    ADD CONSTRAINT pk_aliases PRIMARY KEY (name);


ALTER TABLE ONLY public.builds
    ADD CONSTRAINT pk_builds PRIMARY KEY (name);


ALTER TABLE ONLY public.candidates
    ADD CONSTRAINT pk_candidates PRIMARY KEY (issue_id, script_hash);


ALTER TABLE ONLY public.cells
    ADD CONSTRAINT pk_cells PRIMARY KEY (issue_id, build_id);


ALTER TABLE ONLY public.choices
    ADD CONSTRAINT pk_choices PRIMARY KEY (id);


ALTER TABLE ONLY public.chosen
    ADD CONSTRAINT pk_chosen PRIMARY KEY (choice_id, issue_id);


ALTER TABLE ONLY public.clusters
    ADD CONSTRAINT pk_clusters PRIMARY KEY (id);


ALTER TABLE ONLY public.comments
    ADD CONSTRAINT pk_comments PRIMARY KEY (id);


ALTER TABLE ONLY public.commit_ranges
    ADD CONSTRAINT pk_commit_ranges PRIMARY KEY (older, newer);


ALTER TABLE ONLY public.comparisons
    ADD CONSTRAINT pk_comparisons PRIMARY KEY (build_id, issue_id);


ALTER TABLE ONLY public.decisions
    ADD CONSTRAINT pk_decisions PRIMARY KEY (id);


ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT pk_deliveries PRIMARY KEY (id);


ALTER TABLE ONLY public.documents
    ADD CONSTRAINT pk_documents PRIMARY KEY (issue_id);


ALTER TABLE ONLY public.drafts
    ADD CONSTRAINT pk_drafts PRIMARY KEY (id);


ALTER TABLE ONLY public.events
    ADD CONSTRAINT pk_events PRIMARY KEY (id);


ALTER TABLE ONLY public.files
    ADD CONSTRAINT pk_files PRIMARY KEY (digest);


ALTER TABLE ONLY public.health_checks
    ADD CONSTRAINT pk_health_checks PRIMARY KEY (id);


ALTER TABLE ONLY public.issues
    ADD CONSTRAINT pk_issues PRIMARY KEY (id);


ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT pk_jobs PRIMARY KEY (id);


ALTER TABLE ONLY public.labels
    ADD CONSTRAINT pk_labels PRIMARY KEY (name, issue_id);


ALTER TABLE ONLY public.libraries
    ADD CONSTRAINT pk_libraries PRIMARY KEY (id);


ALTER TABLE ONLY public.minimizations
    ADD CONSTRAINT pk_minimizations PRIMARY KEY (run_id);


ALTER TABLE ONLY public.observations
    ADD CONSTRAINT pk_observations PRIMARY KEY (run_id);


ALTER TABLE ONLY public.own_comments
    ADD CONSTRAINT pk_own_comments PRIMARY KEY (issue_id);


ALTER TABLE ONLY public.policy
    ADD CONSTRAINT pk_policy PRIMARY KEY (id);


ALTER TABLE ONLY public.published_files
    ADD CONSTRAINT pk_published_files PRIMARY KEY (issue_id, digest);


ALTER TABLE ONLY public.repositories
    ADD CONSTRAINT pk_repositories PRIMARY KEY (id);


ALTER TABLE ONLY public.requests
    ADD CONSTRAINT pk_requests PRIMARY KEY (issue_id, run_id, trial_id);


ALTER TABLE ONLY public.reruns
    ADD CONSTRAINT pk_reruns PRIMARY KEY (id);


ALTER TABLE ONLY public.revisions
    ADD CONSTRAINT pk_revisions PRIMARY KEY (id);


ALTER TABLE ONLY public.runs
    ADD CONSTRAINT pk_runs PRIMARY KEY (id);


ALTER TABLE ONLY public.scripts
    ADD CONSTRAINT pk_scripts PRIMARY KEY (hash);


ALTER TABLE ONLY public.sign_ins
    ADD CONSTRAINT pk_sign_ins PRIMARY KEY (digest);


ALTER TABLE ONLY public.suspects
    ADD CONSTRAINT pk_suspects PRIMARY KEY (key);


ALTER TABLE ONLY public.terms
    ADD CONSTRAINT pk_terms PRIMARY KEY (term, issue_id);


ALTER TABLE ONLY public.trials
    ADD CONSTRAINT pk_trials PRIMARY KEY (id);


ALTER TABLE ONLY public.wheel_chunks
    ADD CONSTRAINT pk_wheel_chunks PRIMARY KEY (digest, "position");


ALTER TABLE ONLY public.workers
    ADD CONSTRAINT pk_workers PRIMARY KEY (name);


ALTER TABLE ONLY public.writes
    ADD CONSTRAINT pk_writes PRIMARY KEY (id);


ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT uq_deliveries_guid UNIQUE (guid);


ALTER TABLE ONLY public.issues
    ADD CONSTRAINT uq_issues_repository_id_number UNIQUE (repository_id, number);


ALTER TABLE ONLY public.libraries
    ADD CONSTRAINT uq_libraries_name UNIQUE (name);


ALTER TABLE ONLY public.repositories
    ADD CONSTRAINT uq_repositories_github_id UNIQUE (github_id);


ALTER TABLE ONLY public.repositories
    ADD CONSTRAINT uq_repositories_name UNIQUE (name);


CREATE INDEX ix_actions_issue_id ON public.actions USING btree (issue_id);


CREATE INDEX ix_candidates_script_hash ON public.candidates USING btree (script_hash);


CREATE INDEX ix_cells_build_id_issue_id ON public.cells USING btree (build_id, issue_id);


CREATE INDEX ix_cells_settled_build_id_issue_id ON public.cells USING btree (settled, build_id, issue_id);


CREATE INDEX ix_cells_verdict_issue_id ON public.cells USING btree (verdict, issue_id);


CREATE INDEX ix_choices_cluster_id ON public.choices USING btree (cluster_id);


CREATE INDEX ix_chosen_issue_id ON public.chosen USING btree (issue_id);


CREATE INDEX ix_clusters_anchor_id ON public.clusters USING btree (anchor_id);


CREATE INDEX ix_comments_issue_id ON public.comments USING btree (issue_id);


CREATE INDEX ix_comparisons_issue_id ON public.comparisons USING btree (issue_id);


CREATE INDEX ix_decisions_created_at ON public.decisions USING btree (created_at);


CREATE INDEX ix_decisions_issue_id ON public.decisions USING btree (issue_id);


CREATE INDEX ix_decisions_original_id ON public.decisions USING btree (original_id);


CREATE INDEX ix_deliveries_received_at ON public.deliveries USING btree (received_at);


CREATE INDEX ix_deliveries_repository_github_id_number ON public.deliveries USING btree (repository_github_id, number);


CREATE INDEX ix_documents_vector ON public.documents USING gin (vector) WITH (fastupdate=off);


CREATE INDEX ix_drafts_answered_at ON public.drafts USING btree (answered_at);


CREATE INDEX ix_drafts_due_at ON public.drafts USING btree (due_at);


CREATE INDEX ix_drafts_issue_id ON public.drafts USING btree (issue_id);


CREATE INDEX ix_events_issue_id ON public.events USING btree (issue_id);


CREATE INDEX ix_issues_changed_at ON public.issues USING btree (changed_at);


CREATE INDEX ix_issues_clusters ON public.issues USING btree (cluster_id, state, repository_id, is_public, created_at, id);


CREATE INDEX ix_issues_comments_are_due ON public.issues USING btree (comments_are_due);


CREATE INDEX ix_issues_dates ON public.issues USING btree (created_at, id, state, status, regression, only_backend, flaky, is_waiting, decision, return_cause, repository_id, is_public, is_dated);


CREATE INDEX ix_issues_digest ON public.issues USING btree (digest);


CREATE INDEX ix_issues_has_open_claim ON public.issues USING btree (has_open_claim);


CREATE INDEX ix_issues_introduced_by ON public.issues USING btree (introduced_by);


CREATE INDEX ix_issues_is_clustered ON public.issues USING btree (is_clustered);


CREATE INDEX ix_issues_is_read ON public.issues USING btree (is_read);


CREATE INDEX ix_issues_is_stale ON public.issues USING btree (is_stale);


CREATE INDEX ix_issues_kind ON public.issues USING btree (kind);


CREATE INDEX ix_issues_library ON public.issues USING btree (library);


CREATE INDEX ix_issues_operator ON public.issues USING btree (operator);


CREATE INDEX ix_issues_operators ON public.issues USING btree (state, operator, status, repository_id, is_public, operator_name);


CREATE INDEX ix_issues_resolved_by ON public.issues USING btree (resolved_by);


CREATE INDEX ix_issues_rules_version ON public.issues USING btree (rules_version);


CREATE INDEX ix_issues_views ON public.issues USING btree (state, status, regression, only_backend, flaky, is_waiting, decision, return_cause, repository_id, is_public, created_at, changed_at, id, signal, is_wrong_result, cluster_id);


CREATE INDEX ix_jobs_kind_subject ON public.jobs USING btree (kind, subject);


CREATE INDEX ix_jobs_state_queue_priority_id ON public.jobs USING btree (state, queue, priority, id);


CREATE INDEX ix_labels_issue_id ON public.labels USING btree (issue_id);


CREATE INDEX ix_minimizations_issue_id ON public.minimizations USING btree (issue_id);


CREATE INDEX ix_requests_run_id ON public.requests USING btree (run_id);


CREATE INDEX ix_reruns_issue_id ON public.reruns USING btree (issue_id);


CREATE INDEX ix_revisions_issue_id ON public.revisions USING btree (issue_id);


CREATE INDEX ix_revisions_script_hash ON public.revisions USING btree (script_hash);


CREATE INDEX ix_runs_author_admitted_at ON public.runs USING btree (author, admitted_at);


CREATE INDEX ix_runs_build_id ON public.runs USING btree (build_id);


CREATE INDEX ix_runs_script_hash ON public.runs USING btree (script_hash);


CREATE INDEX ix_runs_started_at ON public.runs USING btree (started_at);


CREATE INDEX ix_runs_state_queue_priority_id_build_id ON public.runs USING btree (state, queue, priority, id, build_id);


CREATE INDEX ix_terms_issue_id ON public.terms USING btree (issue_id);


CREATE INDEX ix_trials_issue_id ON public.trials USING btree (issue_id);


CREATE INDEX ix_trials_kind ON public.trials USING btree (kind);


CREATE INDEX ix_trials_script_hash ON public.trials USING btree (script_hash);


CREATE INDEX ix_writes_issue_id ON public.writes USING btree (issue_id);


ALTER TABLE ONLY public.actions
    ADD CONSTRAINT fk_actions_issue_id FOREIGN KEY (issue_id) REFERENCES public.issues(id);


ALTER TABLE ONLY public.aliases
    ADD CONSTRAINT fk_aliases_repository_id FOREIGN KEY (repository_id) REFERENCES public.repositories(id);


ALTER TABLE ONLY public.candidates
    ADD CONSTRAINT fk_candidates_issue_id FOREIGN KEY (issue_id) REFERENCES public.issues(id);


ALTER TABLE ONLY public.candidates
    ADD CONSTRAINT fk_candidates_script_hash FOREIGN KEY (script_hash) REFERENCES public.scripts(hash);


ALTER TABLE ONLY public.cells
    ADD CONSTRAINT fk_cells_issue_id FOREIGN KEY (issue_id) REFERENCES public.issues(id);


ALTER TABLE ONLY public.choices
    ADD CONSTRAINT fk_choices_cluster_id FOREIGN KEY (cluster_id) REFERENCES public.clusters(id);


ALTER TABLE ONLY public.chosen
    ADD CONSTRAINT fk_chosen_choice_id FOREIGN KEY (choice_id) REFERENCES public.choices(id);


ALTER TABLE ONLY public.chosen
    ADD CONSTRAINT fk_chosen_issue_id FOREIGN KEY (issue_id) REFERENCES public.issues(id);


ALTER TABLE ONLY public.clusters
    ADD CONSTRAINT fk_clusters_anchor_id FOREIGN KEY (anchor_id) REFERENCES public.issues(id);


ALTER TABLE ONLY public.comments
    ADD CONSTRAINT fk_comments_issue_id FOREIGN KEY (issue_id) REFERENCES public.issues(id);


ALTER TABLE ONLY public.comparisons
    ADD CONSTRAINT fk_comparisons_issue_id FOREIGN KEY (issue_id) REFERENCES public.issues(id);


ALTER TABLE ONLY public.decisions
    ADD CONSTRAINT fk_decisions_issue_id FOREIGN KEY (issue_id) REFERENCES public.issues(id);


ALTER TABLE ONLY public.decisions
    ADD CONSTRAINT fk_decisions_original_id FOREIGN KEY (original_id) REFERENCES public.issues(id);


ALTER TABLE ONLY public.documents
    ADD CONSTRAINT fk_documents_issue_id FOREIGN KEY (issue_id) REFERENCES public.issues(id);


ALTER TABLE ONLY public.drafts
    ADD CONSTRAINT fk_drafts_issue_id FOREIGN KEY (issue_id) REFERENCES public.issues(id);


ALTER TABLE ONLY public.events
    ADD CONSTRAINT fk_events_issue_id FOREIGN KEY (issue_id) REFERENCES public.issues(id);


ALTER TABLE ONLY public.issues
    ADD CONSTRAINT fk_issues_repository_id FOREIGN KEY (repository_id) REFERENCES public.repositories(id);


ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT fk_jobs_repository_id FOREIGN KEY (repository_id) REFERENCES public.repositories(id);


ALTER TABLE ONLY public.labels
    ADD CONSTRAINT fk_labels_issue_id FOREIGN KEY (issue_id) REFERENCES public.issues(id);


ALTER TABLE ONLY public.minimizations
    ADD CONSTRAINT fk_minimizations_issue_id FOREIGN KEY (issue_id) REFERENCES public.issues(id);


ALTER TABLE ONLY public.minimizations
    ADD CONSTRAINT fk_minimizations_run_id FOREIGN KEY (run_id) REFERENCES public.runs(id) ON DELETE CASCADE;


ALTER TABLE ONLY public.observations
    ADD CONSTRAINT fk_observations_run_id FOREIGN KEY (run_id) REFERENCES public.runs(id) ON DELETE CASCADE;


ALTER TABLE ONLY public.own_comments
    ADD CONSTRAINT fk_own_comments_issue_id FOREIGN KEY (issue_id) REFERENCES public.issues(id);


ALTER TABLE ONLY public.published_files
    ADD CONSTRAINT fk_published_files_digest FOREIGN KEY (digest) REFERENCES public.files(digest) ON DELETE CASCADE;


ALTER TABLE ONLY public.published_files
    ADD CONSTRAINT fk_published_files_issue_id FOREIGN KEY (issue_id) REFERENCES public.issues(id);


ALTER TABLE ONLY public.requests
    ADD CONSTRAINT fk_requests_issue_id FOREIGN KEY (issue_id) REFERENCES public.issues(id);


ALTER TABLE ONLY public.requests
    ADD CONSTRAINT fk_requests_run_id FOREIGN KEY (run_id) REFERENCES public.runs(id) ON DELETE CASCADE;


ALTER TABLE ONLY public.reruns
    ADD CONSTRAINT fk_reruns_issue_id FOREIGN KEY (issue_id) REFERENCES public.issues(id);


ALTER TABLE ONLY public.revisions
    ADD CONSTRAINT fk_revisions_issue_id FOREIGN KEY (issue_id) REFERENCES public.issues(id);


ALTER TABLE ONLY public.revisions
    ADD CONSTRAINT fk_revisions_script_hash FOREIGN KEY (script_hash) REFERENCES public.scripts(hash);


ALTER TABLE ONLY public.runs
    ADD CONSTRAINT fk_runs_script_hash FOREIGN KEY (script_hash) REFERENCES public.scripts(hash);


ALTER TABLE ONLY public.terms
    ADD CONSTRAINT fk_terms_issue_id FOREIGN KEY (issue_id) REFERENCES public.issues(id);


ALTER TABLE ONLY public.trials
    ADD CONSTRAINT fk_trials_issue_id FOREIGN KEY (issue_id) REFERENCES public.issues(id);


ALTER TABLE ONLY public.trials
    ADD CONSTRAINT fk_trials_script_hash FOREIGN KEY (script_hash) REFERENCES public.scripts(hash);


ALTER TABLE ONLY public.writes
    ADD CONSTRAINT fk_writes_issue_id FOREIGN KEY (issue_id) REFERENCES public.issues(id);


ALTER TABLE ONLY public.writes
    ADD CONSTRAINT fk_writes_original_id FOREIGN KEY (original_id) REFERENCES public.issues(id);


