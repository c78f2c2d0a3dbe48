import pytest
from label_tables import edit_csv, parse_rows, read_csv

# The model calls half of each speaker's mentions `med`, and the checker will call those `new`.
FILES = {
    f"{doc}.txt": "\n".join(
        f"{speaker}: "
        + " ".join(f"a {speaker.lower()}{n} bit the {speaker.lower()}x{n}." for n in "abcde")
        for speaker in ("Ann", "Bo")
    )
    for doc in "abcd"
}


@pytest.fixture
def profile_checked(cli):
    """Return a function that draws and checks review.csv, and gives the run of `profile`."""
    cli("annotate", *FILES, "-o", "labels.csv", files=FILES)

    def run_profile(sample_options=(), profile_options=(), is_checked=lambda number: True):
        cli("sample", "labels.csv", "-n", "40", "--blind", "-o", "review.csv", *sample_options)
        with edit_csv("review.csv") as rows:
            for row in rows:
                if row["sample"] and is_checked(int(row["sample"])):
                    row |= {"type": "new", "checked": "x"}
        options = ["--checked", "review.csv", "--by", "speaker", *profile_options]
        return cli("profile", "labels.csv", *options)

    return run_profile


def test_checked_sample_corrects_shares_and_differences(profile_checked):
    run = profile_checked(profile_options=["--tests", "tests.csv", "--plot", "figure.svg"])
    row = parse_rows(run.out)[-1]
    assert (row["speaker"], row["type"], row["sampled"]) == ("(all)", "new", "40")
    assert (row["uncorrected"], row["share"]) == ("0.5", "1.0") and 0.8 < float(row["low"]) < 1
    test = read_csv("tests.csv")[0]
    assert float(test["uncorrected"]) == float(test["difference"]) == 0 < float(test["high"])


@pytest.mark.parametrize(
    ("sample_options", "profile_options"),
    [([], ["--where", "speaker=Bo"]), (["--where", "type=med"], ["--where", "Type=MED"])],
)
def test_sample_corrects_any_part_of_its_population(
    profile_checked, sample_options, profile_options
):
    assert parse_rows(profile_checked(sample_options, profile_options).out)[-1]["share"] == "1.0"


def test_first_rows_of_sample_are_enough(profile_checked):
    run = profile_checked(is_checked=lambda number: number <= 30)
    assert parse_rows(run.out)[-1]["sampled"] == "30" and "30 of the 40 sampled" in run.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"sample_options": ["--least-confident"]}, "was drawn as least_confident"),
        ({"sample_options": ["--where", "speaker=Bo"]}, "says nothing about 40 others"),
        ({"sample_options": ["--where", "type=med"]}, "40 mentions with --where 'type=…'"),
        ({"profile_options": ["--task", "infstat"]}, "a label for infstat"),
        ({"profile_options": ["--task", "form"]}, "--checked needs a --task"),
        ({"is_checked": lambda number: number % 2 == 0}, "only 20 are checked"),
    ],
)
def test_sample_that_cannot_stand_for_selection_is_refused(profile_checked, arguments, message):
    run = profile_checked(**arguments)
    assert (run.status, run.out) == (1, "") and message in run.err


def test_sample_must_record_its_draw_from_uncorrected_input(cli, profile_checked):
    profile_checked()
    assert "the same inputs" in cli("profile", "a.txt", "--checked", "review.csv").err
    assert "checked in the input" in cli("profile", "review.csv", "--checked", "review.csv").err
    with edit_csv("review.csv") as rows:
        del rows[0]["sample_design"]
    assert "does not record" in cli("profile", "labels.csv", "--checked", "review.csv").err
