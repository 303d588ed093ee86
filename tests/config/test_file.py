import pickle

import pytest

from qdiff._errors import UsageError
from qdiff.commands.regress.baseline import read_baseline
from qdiff.config.file import configured
from qdiff.load.selection import named_routes
from qdiff.triage.known import known_issues_of

DEVICE = '[backends.lab]\nsdk = "cirq"\nfactory = "lab:make"\n'
ISSUE = '[[issue]]\nid = "a"\ntitle = "b"\nsdk = "cirq"\nstage = "import"\nstatus = "crash"\n'


def options_of(tmp_path, text, encoding="utf-8", **given):
    (tmp_path / "qdiff.toml").write_text(text, encoding)
    return configured(tmp_path / "qdiff.toml", {"timeout": 5, "seed": 1}, **given)


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "latin-1"]
)
def test_flags_win_over_the_file_and_that_over_the_command(tmp_path, encoding):
    text = f'[defaults]\nseed = 2\nmax-qubits = 9\nknown-files = ["café.toml"]\n{DEVICE}'
    options = options_of(tmp_path, text, encoding, max_qubits=7)
    assert (options.timeout, options.seed, options.max_qubits) == (5, 2, 7)
    assert options.known_files == (str(tmp_path / "café.toml"),)
    assert options.file.devices["lab"].factory == "lab:make"
    assert pickle.loads(pickle.dumps(options)) == options


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("shots = 1", "shots belongs in the table [defaults]"),
        ("[default]", "unknown key 'default'; did you mean 'defaults'?"),
        ("defaults = 3", "defaults must be a table, not 3"),
        ("[defaults]\nshots = 0", "shots must be a whole number from 1 to 10,000,000, not 0"),
        ("[defaults]\nshots = true", "shots must be a whole number"),
        ("[defaults]\ntimeout = nan", "timeout must be a number from 0.01"),
        ("[defaults]\nmode = 'all'", "mode must be one of both, exact, sampled, not 'all'"),
        ("[defaults]\ndeep = 'yes'", "deep must be true or false"),
        ("[defaults]\nbackends = [1]", "backends must be a list of strings"),
        ("[defaults]\nsubmit = true", "unknown key 'submit'"),
        ("[defaults]\nshots = 5\ndetect = 0.1", "cannot go with shots"),
        ("[backends.lab]\nsdk = 'cirq'", "backends.lab: factory is missing"),
        (DEVICE.replace(":", "."), 'factory must be written as "module:function"'),
        (DEVICE + "readout-error = 2", "readout-error must be a number from 0 to 1"),
        ("[defaults]\nshots\xa0= 5", "the no-break space (U+00A0) cannot stand here"),
        ("[defaults]\nmode = \u201cboth\u201d", "left double quotation mark (U+201C)"),
        ("[defaults]\nseed = " + "9" * 5000, "this is not valid TOML"),
        ("```toml\n[defaults]\n```", "fence of a Markdown block"),
        ("issue = 3", "issue must be an array of tables"),
        ("issue = [3]", "issue 1: Expected `object`"),
        (ISSUE, "issue a: it would match too much"),
        (ISSUE + "needs = ['ctl']", "did you mean 'ctrl'"),
        (ISSUE + "text = '('", "no regular expression"),
        (ISSUE + "message = 'x'\nversions = '1.2'", "versions must be a range"),
        (ISSUE.replace('"a"', '"../a"'), "id must be letters"),
        (ISSUE.replace("import", "run"), "stage must be one of"),
    ],
)
def test_a_mistake_is_named_with_its_file(tmp_path, text, words):
    with pytest.raises(UsageError, match=r"qdiff\.toml: ") as raised:
        known_issues_of(options_of(tmp_path, text))
    assert words in str(raised.value)


@pytest.mark.parametrize("key", ["max_qubits", "max-qubits"])
def test_a_commands_defaults_take_either_spelling_and_give_way(tmp_path, key):
    path, defaults = tmp_path / "qdiff.toml", {key: 3, "backends": ("cirq",)}
    path.write_text("[defaults]\nseed = 1")
    options = configured(path, defaults)
    assert (options.max_qubits, options.backends) == (3, ("cirq",))
    path.write_text("[defaults]\nmax-qubits = 5")
    assert configured(path, defaults).max_qubits == 5
    assert configured(path, defaults, max_qubits=7).max_qubits == 7


@pytest.mark.parametrize("noise", ["depolarizng=0.1", "depolarizing=2", "readout", "readout=nan"])
def test_a_bad_noise_is_refused_before_any_work(tmp_path, noise):
    with pytest.raises(UsageError, match="--noise"):
        options_of(tmp_path, "", noise=(noise,))


@pytest.mark.parametrize("named", ["", "[backends]\nmine = 'qiskt'"])
def test_a_backend_that_names_nothing_points_to_the_file(tmp_path, named):
    with pytest.raises(UsageError, match=r"qdiff\.toml"):
        named_routes(options_of(tmp_path, f"[defaults]\nbackends = ['mine']\n{named}"))


def test_a_pyproject_is_found_in_any_encoding(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pyproject.toml").write_text("[tool.qdiff.defaults]\nseed = 4\n\x1a", "utf-16")
    assert configured().seed == 4


@pytest.mark.parametrize("space", ["\xa0", "\u202f", "\u3000"])
@pytest.mark.parametrize("line", ["_a = 1", "a_= 1", "a =_1", "a = 1_", "a = [1,_2]", "[_a]"])
def test_an_odd_space_is_named_and_placed_in_each_kind_of_toml(tmp_path, line, space):
    path = tmp_path / "a.toml"
    path.write_text(f"# One in a comment{space}is harmless.\n{line.replace('_', space)}\n")
    readers = (
        configured,
        read_baseline,
        lambda path: known_issues_of(options_of(tmp_path, "", known_files=(str(path),))),
    )
    for read in readers:
        with pytest.raises(UsageError, match=rf"a\.toml: .* space \(U\+{ord(space):04X}") as raised:
            read(path)
        assert f"line 2, column {line.index('_') + 1}" in str(raised.value)
