"""How far outside itself a program may reach, by the names in its source."""

import functools
import re
from collections.abc import Iterable, Iterator

from backtrail.run.model import Program
from backtrail.syntax.nodes import Node
from backtrail.syntax.written import nodes_of, tree_of

_FILES = """open fopen fopen_s freopen fstream ifstream ofstream File Files Path Paths FileReader
FileWriter FileInputStream FileOutputStream FileDescriptor RandomAccessFile FileHandler basicConfig
creat save savetxt savefig tofile loadtxt genfromtxt fromfile read_csv read_excel imread fileinput
listdir scandir glob chdir opendir wifstream _wfopen getResource getResourceAsStream""".split()  # noqa: SIM905
_SYSTEM = """subprocess shutil multiprocessing socket urllib requests ctypes popen _popen fork execl
execv execlp execvp unlink rmdir removedirs rename kill startfile ShellExecute CreateProcess
filesystem ProcessBuilder exec deleteIfExists Socket URL""".split()  # noqa: SIM905
_LASTING = """Thread Timer Executors ForkJoinPool parallel parallelStream CompletableFuture Runtime
swing awt javafx IO readln Console Logger setProperty setDefault turtle tkinter""".split()  # noqa: SIM905
_GRAPHICS = "matplotlib", "pygame", "cv2", "PIL", "initgraph", "glutInit", "SDL_Init"
_CHANCE = "random", "Random", "rand", "shuffle", "random_shuffle", "mt19937", "ThreadLocalRandom"
_DEFINERS = "assignment", "declaration", "array_declarator", "class_declaration", "class_definition"
_PRINTING = re.compile(
    r"\w*print\w*|f?puts|f?putc\w*|c(out|err)|std(out|err)|\w*[wW]rite\w*|log\w*|show\w*|draw\w*"
)
_PRINTS = "print", "println", "printf", "puts", "putchar"
_HARMLESS_COMMANDS = "cls", "clear", "pause", "color", "chcp", "title", "mode"


def is_self_contained(program: Program) -> bool:
    """Whether nothing of it can outlast its run, so that the next may use the same process."""
    return not (touches_files(program) or touches_system(program) or _names(program, _LASTING))


def makes_pictures(program: Program) -> bool:
    return _names(program, _GRAPHICS)


def uses_chance(program: Program) -> bool:
    """Then two runs may differ for no other reason."""
    return _names(program, _CHANCE)


def can_print(program: Program) -> bool:
    """A function of its own prints only if its body does."""
    trees = [tree_of(program, file) for file in range(len(program.sources))]
    own = {each.name for each in nodes_of(program, "function")} - {*_PRINTS, "write"}
    return any(map(_PRINTING.fullmatch, set().union(*map(_names_in, trees)) - own))


def prints(node: Node) -> bool:
    """By a name that is not the program's own variable."""
    root = [node, *node.ancestors][-1]
    return any(map(_PRINTING.fullmatch, node.names & _names_in(root)))


def printed_by(statement: Node) -> list[Node]:
    """The values that it prints, if that is all that it does."""
    if statement.kind != "statement" or not statement.parts:
        return []
    node = statement.parts[0]
    if node.kind == "call" and node.name in _PRINTS:
        return [each for each in node.arguments if each.kind != "keyword"] or [node]
    values: list[Node] = []
    while node.kind == "binary" and node.operator == "<<":
        node, value = node.parts
        values.insert(0, value)
    return ([x for x in values if x.name != "endl"] or values) if node.name == "cout" else []


def touches_files(program: Program) -> bool:
    writers = _calls_of(program, "PrintWriter", "PrintStream")
    return _names(program, _FILES) or any("System" not in each.names for each in writers)


def touches_system(program: Program) -> bool:
    """Whether it may start a process, delete a file or use the network."""
    calls = _calls_of(program, "system", "remove", "delete")
    return _names(program, _SYSTEM) or any(_is_command(each, program.language) for each in calls)


def _calls_of(program: Program, *names: str) -> Iterator[Node]:
    return (each for each in nodes_of(program, "call") if each.name in names)


def _names(program: Program, names: Iterable[str]) -> bool:
    trees = (tree_of(program, file) for file in range(len(program.sources)))
    return any(not _names_in(each).isdisjoint(names) for each in trees)


@functools.lru_cache(maxsize=64)
def _names_in(tree: Node) -> set[str]:
    """But for its own: a learner may call a grid `open`, and a class `Path`."""
    return tree.names - {each.name for each in tree.find("name", "type") if _is_defined(each)}


def _is_defined(name: Node) -> bool:
    is_parameter = name.kind == "name" and name.enclosing("parameters") is not None
    is_named = name.role in ("name", "declarator") and name.parent.kind in _DEFINERS
    is_assigned = name.role == "left" and name.parent.kind == "assignment"
    return is_parameter or is_named or is_assigned


def _is_command(call: Node, language: str) -> bool:
    if call.name == "system":
        given = (
            x.text.strip("\"'").lower() for x in call.find("text") if x.parent.kind != "binary"
        )
        commands = [each for each in given if each not in ("nt", "posix")]
        return not commands or not all(each.startswith(_HARMLESS_COMMANDS) for each in commands)
    if call.name == "remove":  # a list has one too
        return call.text.startswith(("remove", "std::")) or "os" in call.names
    return language == "java" and (not call.arguments or "Files" in call.names)


def appends_to_files(program: Program) -> bool:
    if not touches_files(program):
        return False
    for call in nodes_of(program, "call", "declaration"):
        modes = {each.text.strip("\"'").rstrip("+tb") for each in call.find("text", "truth")}
        if "open" in call.name and "a" in modes:
            return True
        if call.name.endswith(("Writer", "Stream")) and "true" in {x.text for x in call.arguments}:
            return True
    return _names(program, ["app", "APPEND", "FileHandler", "basicConfig"])
