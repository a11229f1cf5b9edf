"""A lesson's Markdown, set for a terminal."""

from typing import ClassVar

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin
from rich import box
from rich.console import Console, ConsoleOptions, RenderResult
from rich.markdown import CodeBlock, Heading, Markdown, MarkdownElement, TableElement, TextElement
from rich.padding import Padding
from rich.syntax import Syntax
from rich.table import Table
from rich.text import Text
from rich.theme import Theme

from flashcards.maths.prose import set_formula
from grader.text import printable

WIDEST = 100  # longer lines are hard to read
_INDENT = 2
# The terminal's own colours and background, so that a page suits a light one too.
_THEME = Theme(
    {"markdown.h1": "bold underline", "markdown.h2": "bold yellow", "markdown.code": "cyan", "markdown.code_block": ""}
)


class LessonPage:
    """A Rich renderable."""

    def __init__(self, text: str) -> None:
        parser = MarkdownIt().enable("table").use(dollarmath_plugin, allow_space=False, allow_digits=False)
        self._markdown = _LessonMarkdown("", code_theme="ansi_dark", hyperlinks=False)
        self._markdown.parsed = parser.parse(printable(text))
        for block in self._markdown.parsed:
            for token in block.children or ():
                if token.type == "math_inline":
                    token.type, token.tag, token.content = "text", "", set_formula(token.content)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        with console.use_theme(_THEME):
            segments = list(console.render(self._markdown, options.update_width(min(options.max_width, WIDEST))))
        yield from segments


class _Heading(Heading):
    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        self.text.justify = "default"
        yield self.text


class _Code(CodeBlock):
    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        code = self.text.plain.rstrip()
        if self.lexer_name == "output":
            yield Text("\n".join(f"  │ {line}" for line in code.splitlines()), "green")
        else:
            yield Syntax(code, self.lexer_name, theme=self.theme, word_wrap=True, padding=(0, 0, 0, _INDENT))


class _Formula(TextElement):
    @classmethod
    def create(cls, markdown: Markdown, token: Token) -> "_Formula":
        return cls()

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        yield Padding.indent(Text(set_formula(self.text.plain, options.max_width - 2 * _INDENT)), 2 * _INDENT)


class _FoldingTable(TableElement):
    """Rich's own would cut a long piece of code short."""

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True, border_style="dim")
        for heading in self.header.row.cells if self.header and self.header.row else ():
            table.add_column(heading.content, overflow="fold")
        for row in self.body.rows if self.body else ():
            table.add_row(*(cell.content for cell in row.cells))
        yield table


class _LessonMarkdown(Markdown):
    elements: ClassVar[dict[str, type[MarkdownElement]]] = Markdown.elements | {
        "heading_open": _Heading,
        "fence": _Code,
        "math_block": _Formula,
        "table_open": _FoldingTable,
    }
