"""What is one example. Each refusal is tested by following its advice."""

import random

import pytest
from following import advice, counted, files, followed, only, refusal, scores
from reading import lines, table

from rigorous.readers import gathering

TRIES = [(question, attempt, int(question >= 5)) for question in range(50) for attempt in range(10)]  # 45 of 50


@pytest.mark.parametrize(
    "name", ["id", "task_id", "problemId", "question", "prompt", "patient_id", "Aufgabe", "subject"]
)
@pytest.mark.parametrize("spelt", [str, "T/{}".format])
@pytest.mark.parametrize("order", [list, lambda rows: random.Random(1).sample(rows, len(rows))])
def test_tries_are_refused_whatever_their_name(name, spelt, order):
    text = table(f"{name},ok", order([(spelt(question), ok) for question, _, ok in TRIES]))
    assert followed(text, "id_column") == (45, 50)
    assert followed(text, "independent") == (450, 500)


def test_the_output_says_what_was_counted():
    text = table("task_id,ok", [(question, ok) for question, _, ok in TRIES])
    averaged = scores(text, id_column="task_id")
    assert (averaged.example, averaged.rows) == ("the 10 rows of each task_id, averaged", 500)
    assert averaged.right_or_wrong and not averaged.zero_one
    assert scores(text, independent=True).example == "one row, stated to be independent"
    assert scores("id,ok\n1,1.0\n2,0.0\n", id_column="id").zero_one


def test_a_number_for_each_row_hides_no_tries():
    for name in ("question_id", "question"):
        text = table(f"id,{name},ok", [(row, f"q{question}", ok) for row, (question, _, ok) in enumerate(TRIES)])
        assert followed(text, "id_column") == (45, 50)
    text = table("task_id,sample_id,ok", [(task, sample, task % 2) for task in range(4) for sample in range(100)])
    assert followed(text, "id_column") == (2, 4)


@pytest.mark.parametrize("key", ["q{}_try{}".format, "{}-{}".format, "HumanEval/{}/{}".format])
def test_tries_in_the_end_of_the_id(key):
    assert followed(table("id,ok", [(key(q, t), ok) for q, t, ok in TRIES]), "id_column") == (45, 50)


def test_an_id_on_the_first_of_its_rows():
    assert followed(table("id,ok", [("" if t else q, ok) for q, t, ok in TRIES]), "id_column") == (45, 50)
    uneven = "id,ok\n1,1\n,1\n2,0\n3,1\n"
    assert "line 3: the id 'id' is missing" in refusal(uneven)
    assert "line 3: the id is missing" in refusal(uneven, id_column="id")
    assert followed(uneven, "independent") == (3, 4)


def test_an_id_that_the_first_records_lack():
    assert "the id 'id' is missing" in refusal([{"ok": 1}] * 3000 + [{"id": n // 2, "ok": 0} for n in range(100)])


def test_a_resumed_run(monkeypatch):
    monkeypatch.setattr(gathering, "_IN_ONE_SET", 500)
    text = table("uid,ok", [(n, 1) for n in range(9000)])
    assert counted(text) == (9000, 9000)
    assert "line 9002: 'uid' repeats the value '17' of line 19" in refusal(text + "17,1\n")


def test_ids_count_across_files(tmp_path):
    parts = {"a": table("id,ok", [(n, 1) for n in range(40)]), "b": table("ID,OK", [(n, 1) for n in range(10, 50)])}
    assert followed(files(tmp_path, **parts), "id_column") == (50, 50)
    assert followed(files(tmp_path, **parts), "independent") == (80, 80)
    assert "given twice" in refusal([tmp_path / "a.csv"] * 2)


def test_a_copy_of_a_file(tmp_path):
    draw = random.Random(1)
    varied, perfect = table("ok", [[draw.randint(0, 1)] for _ in range(150)]), "ok\n" + "1\n" * 150
    assert "is a copy of" in refusal(files(tmp_path, a=varied, b=varied))
    assert counted(files(tmp_path, a=perfect, b=perfect)) == (300, 300)


def test_different_tests_are_never_averaged(tmp_path):
    digits = table("id,y,p", [(n, n % 10, n % 10) for n in range(30)])
    tumours = table("id,y,p", [(n, "benign", "benign") for n in range(20)])
    both, labels = files(tmp_path, digits=digits, tumours=tumours), {"truth": "y", "prediction": "p"}
    assert "id_column=" not in refusal(both, **labels)
    assert "not averaged" in refusal(both, **labels, id_column="id")
    assert followed(both, "independent", **labels) == (0, 50)


def test_ids_that_start_again():
    text = table("subject,id,ok", [("law", n, 1) for n in range(100)] + [("art", n, 0) for n in range(60)])
    assert followed(text, "id_column") == followed(text, "id_column", id_column="id") == (100, 160)
    hashed = lines({"doc_id": n % 6, "doc_hash": f"h{n}", "ok": n < 6} for n in range(10))
    assert counted(hashed) == (6, 10)
    assert followed(hashed, "id_column", id_column="doc_id") == (6, 10)


def test_turns_of_one_question_are_a_cluster():
    text = table("question_id,user_prompt,ok", [(q, f"q{q} turn {turn}", 1) for turn in (1, 2) for q in range(20)])
    assert "id_column=" not in refusal(text)
    column = only(scores(text, **advice(refusal(text), "cluster_column")))
    assert (column.m, len(set(column.clusters))) == (40, 20)


@pytest.mark.parametrize("name", ["subject_id", "speaker", "passage"])
def test_clusters_keep_each_example_s_weight(name):
    text = table(f"id,{name},ok", [(f"{s}x{n}", f"S{s}", int(s > 1)) for s in range(10) for n in range(10 + 4 * s)])
    assert "10 clusters" in refusal(text)
    assert followed(text, "cluster_column") == (256, 280)


@pytest.mark.parametrize("sizes", [[100, 50, 150, 200], [2 + n % 5 for n in range(100)]])
def test_passages_are_not_weighted_equally(sizes):
    text = table("passage_id,ok", [(n, int(n > 0)) for n, size in enumerate(sizes) for _ in range(size)])
    assert refusal(text).index("cluster_column") < refusal(text).index("id_column")
    assert followed(text, "cluster_column") == (sum(sizes[1:]), sum(sizes))


@pytest.mark.parametrize("name", ["attempt", "sample", "sample_idx", "generation", "random_state"])
def test_a_number_of_the_try_is_no_id(name):
    text = table(f"{name},ok", [(attempt, ok) for _, attempt, ok in TRIES])
    assert "id_column=" not in refusal(text)
    assert followed(text, "where") == (45, 50)


def test_what_repeats_must_stay_in_its_cluster():
    text = "id,site,topic,ok\n1,a,x,1\n1,b,x,0\n2,a,y,1\n"
    assert "different clusters" in refusal(text, cluster_column="site")
    assert "lies in several groups" in refusal(text.replace("1,b", "3,b"), cluster_column="site", group_by="topic")


@pytest.mark.parametrize(
    ("name", "values"),
    [("split", ["train", "test"]), ("phase", ["Train", "Test"]), ("model", ["new", "old"]), ("seed", [7, 8])],
)
def test_models_splits_and_seeds_are_not_pooled(name, values):
    text = table(f"id,{name},ok", [(n, values[n % 2], 1) for n in range(100)])
    assert followed(text, "where") == (50, 50)
    assert followed(text, "independent") == (100, 100)


def test_a_model_s_rows_are_never_averaged_with_another_s():
    text = table("id,model,ok", [(n, model, int(model == "a")) for model in "ab" for n in range(9)])
    assert followed(text, "where") == followed(text, "where", id_column="id") == (9, 9)
    assert list(scores(text, pair=True, **advice(refusal(text), "model_column")).columns) == ["a", "b"]


@pytest.mark.parametrize("size", [40, 200, 1000, 5000])
def test_right_files_are_not_asked_about(size):
    draw = random.Random(size)
    for name, cell in {
        "age": lambda n: draw.randint(18, 80),
        "latency_ms": lambda n: round(draw.lognormvariate(6, 0.5)),
        "country": lambda n: f"{draw.choice('ABCDEFGH')}{draw.choice('aeiou')}land",
        "n": lambda n: draw.randint(1, 12),
        "day": lambda n: f"2024-03-{draw.randint(1, 28):02}",
        "gpu_id": lambda n: n % 4,
        "class_id": lambda n: n // 5,
        "task": lambda n: "abcde"[n % 5],
        "task_id": lambda n: "mnist",
        "prompt": lambda n: "Think step by step",
        "seed": lambda n: 1000 + n,
    }.items():
        assert counted(table(f"{name},ok", [(cell(n), int(draw.random() < 0.8)) for n in range(size)]))[1] == size


def test_results_may_vary_with_a_class():
    for name in ("subject", "label", "error_type"):
        text = table(f"id,{name},ok", [(n, f"c{n % 20}", n % 2) for n in range(400)])
        assert counted(text) == (200, 400)
    named = table("id,y,p", [(f"n{n % 20}_{n}", f"c{n % 20}", f"c{n % 20 if n % 2 else 1}") for n in range(400)])
    assert counted(named, truth="y", prediction="p") == (200, 400)


def test_a_pandas_index_is_an_id():
    pd = pytest.importorskip("pandas")
    frame = pd.DataFrame(TRIES, columns=["task_id", "attempt", "ok"])
    assert followed(frame.set_index(["task_id", "attempt"]), "id_column") == (45, 50)
    assert followed(frame.set_index("task_id")["ok"], "id_column", higher_is_better=True) == (45, 50)
    run = pd.DataFrame({"ok": [1, 0, 1]})
    assert followed(pd.concat([run, run]), "id_column") == (2, 3)
    assert counted(pd.concat([run, run], ignore_index=True)) == (4, 6)
    assert counted(pd.concat([run, run]).assign(id=range(6))) == (4, 6)
    assert followed(pd.concat([run, run]).to_csv(), "independent") == (4, 6)


def test_examples_that_lie_in_several_groups():
    def across(header, rows, **options):
        groups = scores(table(header, rows), group_by="lang", average=True, **options).columns["ok"]
        return [column.across for column in groups.values()]

    translated = [(lang, n, f"{lang} {n}", n % 2) for lang in ("en", "de") for n in range(3)]
    assert across("lang,id,question,ok", translated) == [["0", "1", "2"]] * 2
    assert across("lang,id,question,ok", translated, independent=True) == [None, None]
    shuffled = [(lang, n, text, 1) for lang, texts in (("en", "abc"), ("de", "cab")) for n, text in enumerate(texts)]
    assert across("lang,id,question,ok", shuffled) == [list("abc"), list("cab")]
    assert across("lang,id,ok", [(n % 2, n, 1) for n in range(6)]) == [None, None]
    first, second = across("lang,ok", [(n % 2, 1) for n in range(6)])
    assert set(first).isdisjoint(second)
    draw, sizes = random.Random(1), {"en": 200, "de": 199, "fr": 198}
    numbered = [(lang, n) for lang, size in sizes.items() for n in range(size)]
    assert across("lang,id,ok", [(*row, draw.randint(0, 1)) for row in numbered]) == [None] * 3
    alike = table("lang,id,ok", [(lang, n, n % 2) for lang, n in numbered])
    message = refusal(alike, group_by="lang", average=True)
    column = only(scores(alike, **advice(message, "cluster_column")))
    assert (column.m, len(set(column.clusters))) == (597, 200)
    assert across("lang,id,ok", [(lang, n, n % 2) for lang, n in numbered], independent=True) == [None] * 3


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("model_name_or_path", ["org/new", "org/old"]),
        ("modelname", ["new", "old"]),
        ("estimator", ["svm", "tree"]),
        ("iteration", [1, 2]),
        ("Usage", ["Training", "PublicTest"]),
        ("set", ["train2017", "val2017"]),
    ],
)
def test_other_spellings_of_models_splits_and_tries(name, values):
    assert followed(table(f"{name},ok", [(values[n % 2], 1) for n in range(100)]), "where") == (50, 50)


def test_a_condition_that_leaves_the_training_rows_in():
    text = table("split,ok", [(split, 1) for split in ("train", "val", "test") for _ in range(10)])
    assert followed(text, "where", where="split!=val") == (10, 10)
    assert counted(text, where="split!=train") == (20, 20)
    for where in ("split!='train'", "split!=train,val"):
        assert "leaves out no row" in refusal(text, where=where)


def test_another_model_s_results_name_no_models():
    assert counted("old_model,new_model\n1,0\n1,1\n0,1\n", score_column="new_model") == (2, 3)


def test_the_names_of_files(tmp_path):
    texts = ["ok\n1\n0\n", "ok\n1\n1\n"]
    for names in (["seed0", "seed1"], ["run_1", "run_2"], ["train", "test"]):
        assert followed(files(tmp_path, **dict(zip(names, texts, strict=True))), "independent") == (3, 4)
    assert counted(files(tmp_path, run7_part0=texts[0], run7_part1=texts[1])) == (3, 4)
    assert counted(files(tmp_path, run1="id,ok\n1,1\n2,0\n", run2="id,ok\n3,1\n4,1\n")) == (3, 4)
    assert "training rows" in refusal(files(tmp_path, train="id,ok\n1,1\n", test="id,ok\n1,0\n"), id_column="id")


@pytest.mark.parametrize("name", ["path", "id", "wav"])
@pytest.mark.parametrize("path", ["scans/p{}/{}.png", "C:\\scans\\p{}\\{}.png", "p{}_{}.flac"])
def test_clusters_in_a_path(name, path):
    rows = [(path.format(folder, n), folder, int(folder % 4 > 0)) for folder in range(20) for n in range(10)]
    text = table(f"{name},ok", [(file, ok) for file, _, ok in rows])
    assert len(set(only(scores(text, **advice(refusal(text), "cluster_column"))).clusters)) == 20
    assert counted(table(f"{name},label,ok", rows)) == (150, 200)  # the folders are the classes


def test_a_few_clusters_with_codes():
    text = table("id,site,ok", [(n, f"P{n % 5:03}", int(n % 5 > 0)) for n in range(200)])
    assert followed(text, "cluster_column") == (160, 200)


def test_a_number_within_each_subject_beside_a_unique_id():
    rows = [(f"u{n}", n % 20, "abcde"[n // 20], int(n % 7 > 0)) for n in range(100)]
    assert counted(table("uid,idx,subject,ok", rows)) == (85, 100)
    assert "repeats" in refusal(table("uid,idx,language,ok", rows))


def test_unnamed_levels_of_a_pandas_index():
    pd = pytest.importorskip("pandas")
    run = pd.DataFrame({"ok": [1, 0, 1, 1]})
    assert followed(pd.concat([run, run], keys=["a", "b"]), "id_column") == (3, 4)
    assert counted(pd.concat([run[:2], run[2:]], keys=["a", "b"])) == counted(run["ok"]) == (3, 4)
