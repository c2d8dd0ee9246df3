from contextlib import closing
from subprocess import PIPE

from faults.scenes import COMMAND, QUESTION, SCENE, rule, wait_until, write_documents
from store.samples import EVERYTHING, document, keys

from nesy_rag import KnowledgeBase
from nesy_rag.store.snapshot import Snapshot
from nesy_rag.store.store import open_store


def test_a_writer_killed_after_any_statement_leaves_the_store_as_it_was(start, store, location):
    store.save(document("a", "old rule", "kept rule"))
    out, err = start(*SCENE, "update_killed_at_each_statement", location).communicate()
    assert len(out.split()) > 10, err
    assert set(out.split()) == {"True"}
    assert keys(store.by_terms(["rule"], EVERYTHING, 5)) == ["new rule", "kept rule"]


def test_a_killed_add_keeps_whole_documents_and_the_next_does_the_rest(start, store, location):
    write_documents("towns", 12)
    adding = start(*COMMAND, "add", "towns", "--kb", location)
    wait_until(store.names)
    adding.kill()
    adding.wait()
    with KnowledgeBase(location) as base:
        survivors = base.documents()
        assert {(each.chunks, each.claims) for each in survivors} == {(3, 3)}
        statuses = [each.status for each in base.add("towns").documents]
    assert statuses.count("unchanged") == len(survivors)
    assert len(store.by_terms(["ladder"], EVERYTHING, 99)) == 36


def test_two_writers_create_one_store_and_lose_none_of_each_other_s_changes(start, location):
    writers = [start(*SCENE, "append_lines", location, name, 12, stdin=PIPE) for name in "ab"]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:
        print(file=writer.stdin, flush=True)
    for writer in writers:
        assert writer.wait() == 0, writer.stderr.read()
    written = {f"{name} {number}" for name in "ab" for number in range(12)}
    with closing(open_store(location)) as store:
        assert set(store.load("shared").chunk_by_key) == written
        assert set(keys(store.by_terms(["a", "b"], EVERYTHING, 99))) == written


def test_an_update_between_a_search_and_its_loading_empties_no_result(location, monkeypatch):
    search = Snapshot.by_terms
    with KnowledgeBase(location) as asking, KnowledgeBase(location) as writing:
        ages = iter(range(16, 99))

        def update():
            writing.add_text("bicycle.md", rule(next(ages)))

        def search_then_update(*arguments):
            found = search(*arguments)
            update()
            return found

        update()
        monkeypatch.setattr(Snapshot, "by_terms", search_then_update)
        result = asking.ask(QUESTION)
        assert writing.text("bicycle.md") != rule(16)
    assert result.verdict == "more"
    assert "at least 16" in result.model_dump_json()


def test_questions_during_updates_are_decided_by_one_whole_version(start, location):
    texts = {"yes": rule(16), "no": f"# A heading that moves every offset\n\n{rule(18)}"}
    with KnowledgeBase(location) as base:
        base.add_text("bicycle.md", texts["yes"])
        age = base.ask(QUESTION).questions[0].fact
        writer = start(*SCENE, "alternate", location, stdin=PIPE)
        writer.stdout.readline()
        base.add_text("bicycle.md", texts["no"])
        print(file=writer.stdin, flush=True)
        verdicts = ["no"]

        def ask_again():
            result = base.ask(QUESTION, facts={age.partition(":")[2]: 17})
            text = texts[result.verdict]
            assert result.citations
            assert all(text[each.start : each.end] == each.quote for each in result.citations)
            if result.verdict != verdicts[-1]:
                verdicts.append(result.verdict)
            return len(verdicts) > 20

        wait_until(ask_again)
