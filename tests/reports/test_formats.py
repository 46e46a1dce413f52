import json

import pytest

from app.reports.formats.files import read_file
from app.reports.formats.merge import merge_all
from app.reports.issue import MAX_BODY_BYTES, Issue
from app.reports.read import TOO_LONG, read_report

URL = "https://github.com/apache/incubator-mxnet/issues/7"
REST = {
    "number": 7,
    "title": "Sum",
    "body": "text",
    "html_url": URL,
    "user": None,
    "comments": 3,
    "state": "closed",
}
GH = {"number": 8, "title": "Max", "body": "", "state": "OPEN", "comments": [{"id": "IC_x", "author": {"login": "b"}, "body": "hi"}]}  # fmt: skip
FOOTER = "-" * 64 + "\nThis is an automated message from the Apache Git Service.\nWith regards\n"


@pytest.fixture
def read(tmp_path):
    def read(**files):
        issues, problems = [], []
        for name, content in files.items():
            path = tmp_path / name.replace("_", ".")
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
            issues += read_file(path, problems.append)
        return merge_all(issues), problems

    return read


@pytest.mark.parametrize(
    "text",
    [
        json.dumps([REST, GH]),
        json.dumps([REST, GH], indent=2).replace("\n", "\r\n"),
        "\ufeff" + json.dumps([REST, GH]),
        f"{json.dumps(REST)}\n\n{json.dumps(GH)}\n",
        json.dumps([REST]) + json.dumps([GH]),
        json.dumps([[REST], [GH]]),
        json.dumps([REST, {**REST, "number": 9, "pull_request": {}}, GH]),
    ],
    ids=["array", "crlf", "byte-order mark", "lines", "pages", "slurped pages", "with a pull request"],
)
@pytest.mark.parametrize("name", ["a_json", "a_txt"])
def test_json(read, text, name):
    issues, problems = read(**{name: text})
    assert not problems
    assert [(i.repository, i.number, i.state, len(i.comments)) for i in issues] == [
        ("apache/incubator-mxnet", 7, "closed", 0),
        (None, 8, "open", 1),
    ]


def test_files_about_one_issue_make_one(read):
    hook = {"action": "created", "issue": REST, "comment": {"id": 20, "body": "second"}, "repository": {"full_name": "apache/mxnet"}}  # fmt: skip
    mail = f"b commented on issue #7: Sum URL: {URL}#issuecomment-10 first {FOOTER}"
    listed = [{"id": 20, "body": "second", "issue_url": "https://api.github.com/repos/apache/mxnet/issues/7"}]
    [issue], _ = read(a_json=json.dumps(hook), b_txt=mail, c_json=json.dumps(listed))
    assert (issue.body, [comment.body for comment in issue.comments], len(issue.sources)) == (
        "text",
        ["first", "second"],
        3,
    )


def test_the_later_text_wins_in_either_order(read):
    old, new = (
        json.dumps({**REST, "body": year, "updated_at": f"{year}-01-01T00:00:00Z"})
        for year in ("2019", "2020")
    )
    assert read(a_json=old, b_json=new)[0][0].body == read(a_json=new, b_json=old)[0][0].body == "2020"


def test_a_mail_thread(read):
    thread = (
        f"[GitHub] [incubator-mxnet] a opened a new issue #7: Sum fails\n\na opened a new issue #7:\nURL: {URL}\n \n"
        f"   ```\n   if x:\n       y()\n   ```\n\n{FOOTER}b closed issue #7:\nURL: {URL}\n{FOOTER}"
    )
    [issue], _ = read(a_txt=thread)
    assert (issue.title, issue.body, issue.author, issue.state) == (
        "Sum fails",
        "```\nif x:\n    y()\n```",
        "a",
        "closed",
    )


@pytest.mark.parametrize("text", ["\ufeff# Sum fails\r\n\r\nIt does.\r\n", "#\xa0Sum\xa0fails\r\rIt does.\r"])
def test_markdown_gives_its_heading_as_the_title(read, text):
    [issue], _ = read(a_md=text)
    assert (issue.title, issue.body) == ("Sum fails", "It does.\n")


def test_a_bare_script_is_tried_whatever_it_needs_but_a_gpu(read):
    issues, _ = read(
        a_py="import torch, mxnet\nprint(torch, open('x'))\n", b_py="import mxnet\nmxnet.gpu()\n"
    )
    assert [read_report(issue).likeliest.needs for issue in issues] == [set(), {"gpu"}]


@pytest.mark.parametrize(
    ("name", "content", "says"),
    [
        ("a_md", " \n", "empty"),
        ("a_json", "", "empty"),
        ("a_md", b"\x89PNG\0\0", "binary"),
        ("a_md", "text".encode("utf-16"), "UTF-16"),
        ("a_md", "é".encode("latin-1"), "not UTF-8"),
        ("a_md", "x" * (MAX_BODY_BYTES + 1), "262,144"),
        ("a_json", '{"title": "x", "body": ', "broken JSON"),
        ("a_json", "[]", "no issues"),
        ("a_json", '{"title": "x"}', "no `body`"),
        ("a_json", '{"body": 5}', "`body`"),
        ("a_json", "[1]", "not a GitHub issue"),
        ("a_json", '{"issue": {"body": "b"}, "comment": "text"}', "not a GitHub issue"),
        ("a_json", '{"title": "t", "body": "b", "number": %s}' % ("9" * 6000), "`number`"),
        ("a_json", '{"title": "t", "body": "b", "number": 1e999999999}', "`number`"),
        ("a_json", "[" * 100_000, "nested too deeply"),
        ("a_txt", "[" * 100_000, "nested too deeply"),
        ("a_json", '{"a":' * 1_000_000, "nested too deeply"),
        ("a_json", '{"body": "%s"}' % ("x" * 2**24), "limit of 16 MB"),
        ("a_json", '{"body": "", "x": [%s0]}' % ("[]," * 2_000_000), "limit of 2,000,000 values"),
        ("a_json", json.dumps({"body": "", "comments": [{}] * 10_001}), "10,000 comments"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else None,
)
def test_bad_input_gets_one_line(read, name, content, says):
    issues, [problem] = read(**{name: content})
    assert not issues
    assert says in problem
    assert "\n" not in problem


def test_a_bad_item_or_a_cut_file_loses_no_sound_issue(read):
    issues, problems = read(a_json=json.dumps([REST, {"number": "x", "body": ""}, GH, REST])[:-20])
    assert [issue.number for issue in issues] == [7, 8]
    assert ["item 2" in problems[0], "broken JSON after item 3" in problems[1]] == [True, True]


def test_a_script_too_long_to_read_is_not_run_in_part():
    code = "import mxnet as mx\n" + "mx.nd.ones(1)\n" * 10_000
    report = read_report(Issue("", f"Segmentation fault\n```\n{code}```"))
    assert (report.candidates, report.unusable) == ((), TOO_LONG)


def test_a_number_past_the_limit_costs_only_its_item(read):
    issues, [problem] = read(a_json=f'[{{"body": "", "number": {"9" * 6000}}}, {json.dumps(GH)}]')
    assert ([issue.number for issue in issues], "item 1" in problem) == ([8], True)


def test_items_may_lie_across_the_chunks_that_are_read(read):
    items = [{**GH, "number": number, "body": "é\n" * 30_000} for number in range(1, 12)]
    issues, problems = read(a_json=json.dumps(items))
    assert ([issue.body for issue in issues], problems) == ([item["body"] for item in items], [])


def test_a_file_of_nothing_but_bad_items_is_given_up(read):
    _, problems = read(a_json=json.dumps([{}] * 5000))
    assert (len(problems), "the rest were not read" in problems[-1]) == (101, True)


def test_undated_text_never_replaces_dated_text(read):
    comment = {"id": 10, "body": "edited", "updated_at": "2020-01-01T00:00:00Z"}
    dated = json.dumps({**REST, "body": "edited", "updated_at": comment["updated_at"], "comments": [comment]})
    mail = (
        f"a opened a new issue #7: Old URL: {URL} old {FOOTER}"
        f"b commented on issue #7: Old URL: {URL}#issuecomment-10 old {FOOTER}b reopened issue #7: URL: {URL}"
    )
    for files in ({"a_json": dated, "b_txt": mail}, {"a_txt": mail, "b_json": dated}):
        [issue], _ = read(**files)
        texts = issue.title, issue.body, issue.comments[0].body, issue.state
        assert texts == ("Sum", "edited", "edited", "closed")


def test_one_number_and_title_with_no_repository_may_be_two_reports(read):
    issues, _ = read(a_json=json.dumps({**GH, "body": "one"}), b_json=json.dumps({**GH, "body": "two"}))
    assert [issue.body for issue in issues] == ["one", "two"]


NODE = {"number": 7, "title": "Sum", "body": "text", "url": URL, "state": "CLOSED"}


@pytest.mark.parametrize(
    "answer",
    [
        {"total_count": 1, "incomplete_results": False, "items": [REST]},
        {"data": {"repository": {"issues": {"nodes": [NODE], "pageInfo": {"hasNextPage": False}}}}},
        {"data": {"found": {"issueCount": 1, "edges": [{"cursor": "x", "node": NODE}, {"node": {}}]}}},
        [{"data": {"repository": {"issue": NODE}}}],
    ],
    ids=["search", "nodes", "edges", "pages"],
)
def test_issues_are_taken_out_of_their_envelope(read, answer):
    issues, problems = read(a_json=json.dumps(answer))
    assert ([(each.number, each.body, each.state) for each in issues], problems) == (
        [(7, "text", "closed")],
        [],
    )


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a_csv", "Nummer;Titel\n7;Sum\n", "a table, such as CSV"),
        ("a_txt", '"number","title","state","body"\r\n7,Sum,open,text\r\n', "a table, such as CSV"),
        ("a_txt", "7\tOPEN\tSum\tbug\t2020-01-01T00:00:00Z\n", "`gh issue list`"),
        ("a_txt", "\nShowing 1 of 9 open issues in apache/mxnet\n\nID  TITLE\n#7  Sum\n", "`gh issue list`"),
        ("a_txt", "title:\tSum\nstate:\tOPEN\n--\ntext\n", "`gh issue view`"),
        ("a_txt", "apache/mxnet\t7\topen\tSum\tbug\t2020-01-01\n", "`gh search issues`"),
        ("a_txt", "Issue #,Issue title,Issue state\n7,Sum,open\n", "a table, such as CSV"),
        ("a_md", "<!DOCTYPE html>\n<html lang='en'>", "a web page"),
        (
            "a_json",
            '{"data": null, "errors": [{"message": "Bad cursor"}]}',
            "an error from GitHub: Bad cursor",
        ),
    ],
)
def test_a_format_that_is_not_read_is_named(read, name, text, message):
    issues, [problem] = read(**{name: text})
    assert (issues, message in problem) == ([], True)
