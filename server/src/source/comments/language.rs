//! The languages whose comments are read.

use std::fmt;

use super::lexer::Token::{Block, Line, Nested, Quoted, Special};
use super::lexer::{Quote, Token};
use super::{build_files, compiled, javascript, perl, scripting, shell, sql, yaml};

pub(crate) struct Language {
    /// Its ids in VS Code, Neovim and Helix, between spaces.
    ids: &'static str,
    /// Extensions with their dot, and whole names, in lower case and between spaces.
    files: &'static str,
    /// Tried in order, wherever a token could start.
    tokens: &'static [Token],
    /// The tokens of other dialects that go by the same names.
    rivals: &'static [&'static [Token]],
}

impl Language {
    pub(in crate::source) fn of_id(id: &str) -> Option<&'static Self> {
        LANGUAGES
            .iter()
            .find(|language| language.ids.split(' ').any(|own| own == id))
    }

    pub(in crate::source) fn of_file(name: &str, extension: &str) -> Option<&'static Self> {
        let fits = |own: &str| own == name || own.strip_prefix('.') == Some(extension);
        LANGUAGES
            .iter()
            .find(|language| language.files.split(' ').any(fits))
    }

    /// The language of a code block.
    pub(super) fn of_tag(tag: &str) -> &'static Self {
        let aliased = ALIASES
            .iter()
            .find(|(_, tags)| tags.split(' ').any(|own| own == tag));
        let id = aliased.map_or(tag, |(id, _)| id);
        Self::of_id(id)
            .or_else(|| Self::of_file(id, id))
            .unwrap_or(&UNKNOWN)
    }

    pub(in crate::source) fn is_known(tag: &str) -> bool {
        *Self::of_tag(tag) != UNKNOWN
    }

    pub(super) fn dialects(&self) -> impl Iterator<Item = &'static [Token]> {
        std::iter::once(self.tokens).chain(self.rivals.iter().copied())
    }

    pub(in crate::source) fn name(&self) -> &'static str {
        self.ids.split(' ').next().unwrap_or(self.ids)
    }
}

impl PartialEq for Language {
    fn eq(&self, other: &Self) -> bool {
        self.ids == other.ids
    }
}

impl Eq for Language {}

impl fmt::Debug for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

const SLASHES: Token = Line("//");
const HASH: Token = Line("#");
const STARS: Token = Block("/*", "*/");
const NESTED_STARS: Token = Nested("/*", "*/");
const DOUBLE: Token = Quoted(Quote::short("\""));
const SINGLE: Token = Quoted(Quote::short("'"));
const LONG_DOUBLE: Token = Quoted(Quote::long("\""));
const LONG_SINGLE: Token = Quoted(Quote::long("'"));
const RAW_SINGLE: Token = Quoted(Quote::raw("'", "'"));
const RAW_BACKTICK: Token = Quoted(Quote::raw("`", "`"));
const TRIPLE: Token = Quoted(Quote::long("\"\"\""));
const TEMPLATE: Token = Quoted(Quote::long("`").with(DOLLAR_BRACE));
const CHARACTER: Token = Special(compiled::character);
const BACKSLASH: Token = Special(scripting::backslash);
const REGEX: Token = Special(javascript::regex);
const CONDITION: Token = Special(javascript::condition);
const DOLLAR_BRACKET: &[&str] = &["$("];
const DOLLAR_BRACE: &[&str] = &["${"];
const HASH_BRACE: &[&str] = &["#{"];

const fn language(ids: &'static str, files: &'static str, tokens: &'static [Token]) -> Language {
    Language {
        ids,
        files,
        tokens,
        rivals: &[],
    }
}

#[rustfmt::skip]
pub(super) const SHELL: &[Token] = &[
    Special(shell::token), Quoted(Quote { open: "$'", ..Quote::long("'") }), RAW_SINGLE, Quoted(Quote::long("`")),
];

pub(super) const TYPESCRIPT: &[Token] =
    &[SLASHES, STARS, DOUBLE, SINGLE, TEMPLATE, REGEX, CONDITION];

/// The tags of code blocks that are neither an id nor an extension, after the id that they stand for.
#[rustfmt::skip]
const ALIASES: &[(&str, &str)] = &[
    ("rust", "ignore no_run should_panic compile_fail edition2015 edition2018 edition2021 edition2024"),
    ("c", "c++"), ("csharp", "c#"), ("go", "golang"), ("jsonc", "json"), ("javascript", "node"),
    ("python", "python2 python3 py3"), ("sh", "shell ksh"), ("powershell", "pwsh posh"),
    ("dockerfile", "docker"), ("sql", "postgresql pgsql plpgsql psql sqlite tsql t-sql bigquery"),
];

#[rustfmt::skip]
static UNKNOWN: Language = language("", "", &[
    Special(scripting::unknown), STARS, Block("<!--", "-->"), Block("(* ", "*)"), TRIPLE, Quoted(Quote::long("'''")),
    LONG_DOUBLE, LONG_SINGLE, RAW_BACKTICK, Quoted(Quote::raw("[[", "]]")), Quoted(Quote::raw("{|", "|}")),
    Quoted(Quote::raw("$/", "/$")),
]);

#[rustfmt::skip]
static LANGUAGES: &[Language] = &[
    language("rust", ".rs", &[SLASHES, NESTED_STARS, LONG_DOUBLE, CHARACTER, Special(compiled::rust_raw)]),
    language(
        "c cpp cuda cuda-cpp objective-c objective-cpp objc objcpp glsl hlsl arduino",
        ".c .h .cc .cpp .cxx .hh .hpp .hxx .cu .cuh .mm .glsl .hlsl .ino",
        &[SLASHES, STARS, DOUBLE, SINGLE, Special(compiled::cpp_raw), Special(compiled::cpp_number)],
    ),
    language("csharp cs c-sharp", ".cs", &[SLASHES, STARS, Special(compiled::csharp_string), DOUBLE, SINGLE]),
    language("go", ".go", &[SLASHES, STARS, DOUBLE, SINGLE, RAW_BACKTICK]),
    language("java", ".java", &[SLASHES, STARS, TRIPLE, DOUBLE, SINGLE]),
    language("kotlin", ".kt .kts", &[SLASHES, NESTED_STARS, Special(compiled::kotlin_string), SINGLE, RAW_BACKTICK]),
    language("scala sbt", ".scala .sbt", &[
        SLASHES, NESTED_STARS, Special(compiled::scala_string), CHARACTER, Special(javascript::scala_xml),
    ]),
    language("swift", ".swift", &[
        SLASHES, NESTED_STARS, Special(compiled::swift_raw), Quoted(Quote::long("\"\"\"").with(&["\\("])),
        Quoted(Quote::short("\"").with(&["\\("])),
    ]),
    language("dart", ".dart", &[
        SLASHES, NESTED_STARS,
        Quoted(Quote::raw("r\"\"\"", "\"\"\"")), Quoted(Quote::raw("r'''", "'''")),
        Quoted(Quote::raw("r\"", "\"")), Quoted(Quote::raw("r'", "'")),
        Quoted(Quote::long("\"\"\"").with(DOLLAR_BRACE)), Quoted(Quote::long("'''").with(DOLLAR_BRACE)),
        Quoted(Quote::short("\"").with(DOLLAR_BRACE)), Quoted(Quote::short("'").with(DOLLAR_BRACE)),
    ]),
    language("zig", ".zig", &[
        SLASHES, DOUBLE, SINGLE, Quoted(Quote { is_multiline: false, ..Quote::raw("\\\\", "\r\n") }),
    ]),
    language(
        "proto proto3 protobuf solidity jsonc json5",
        ".proto .sol .jsonc .json5",
        &[SLASHES, STARS, DOUBLE, SINGLE],
    ),
    language("verilog systemverilog", ".sv .svh", &[SLASHES, STARS, TRIPLE, DOUBLE]),
    language(
        "javascript javascriptreact typescriptreact jsx tsx",
        ".js .mjs .cjs .jsx .tsx",
        &[SLASHES, STARS, DOUBLE, SINGLE, TEMPLATE, REGEX, CONDITION, Special(javascript::jsx)],
    ),
    language("typescript", ".ts .mts .cts", TYPESCRIPT),
    language("php", ".php", &[
        Special(scripting::php), SLASHES, HASH, STARS, Quoted(Quote::long("\"").with(&["{$", "${"])), LONG_SINGLE,
        Quoted(Quote::long("`")),
    ]),
    language("css", ".css", &[STARS, DOUBLE, SINGLE, BACKSLASH, Special(compiled::css_url)]),
    language("scss less", ".scss .less", &[SLASHES, STARS, DOUBLE, SINGLE, BACKSLASH, Special(compiled::css_url)]),
    language("python starlark bzl", ".py .pyi .pyw .bzl", &[HASH, Special(scripting::python)]),
    language("shellscript sh bash zsh", ".sh .bash .zsh", SHELL),
    language("perl", ".pl .pm", &[Special(perl::token), HASH, LONG_DOUBLE, LONG_SINGLE, Quoted(Quote::long("`"))]),
    language("ruby", ".rb .rake .gemspec gemfile rakefile", &[
        HASH, Special(scripting::ruby), Quoted(Quote::long("\"").with(HASH_BRACE)), LONG_SINGLE,
        Quoted(Quote::long("`").with(HASH_BRACE)),
    ]),
    language("elixir", ".ex .exs", &[
        HASH, Special(scripting::elixir), Quoted(Quote::long("\"\"\"").with(HASH_BRACE)),
        Quoted(Quote::long("'''")), Quoted(Quote::long("\"").with(HASH_BRACE)), LONG_SINGLE,
    ]),
    language("r", ".r", &[HASH, Special(scripting::r_raw), LONG_DOUBLE, LONG_SINGLE, RAW_BACKTICK]),
    language("julia", ".jl", &[
        Nested("#=", "=#"), HASH, Special(scripting::julia), Quoted(Quote::long("\"\"\"").with(DOLLAR_BRACKET)),
        Quoted(Quote::long("\"").with(DOLLAR_BRACKET)), CHARACTER, Quoted(Quote::long("```")), Quoted(Quote::long("`")),
    ]),
    language("powershell ps1", ".ps1 .psm1", &[
        Block("<#", "#>"), HASH, Quoted(Quote::raw("@\"", "\n\"@")), Quoted(Quote::raw("@'", "\n'@")),
        Quoted(Quote { escape: Some("`"), ..Quote::long("\"").with(DOLLAR_BRACKET) }), RAW_SINGLE,
        Special(scripting::powershell),
    ]),
    language("yaml dockercompose docker-compose github-actions-workflow", ".yaml .yml", &[Special(yaml::token)]),
    language("toml", ".toml", &[HASH, TRIPLE, Quoted(Quote::raw("'''", "'''")), DOUBLE, Quoted(Quote { escape: None, ..Quote::short("'") })]),
    language("terraform terraform-vars tf hcl tfvars", ".tf .tfvars .hcl", &[
        HASH, SLASHES, STARS, Special(build_files::hcl_heredoc), Quoted(Quote::short("\"").with(DOLLAR_BRACE)),
    ]),
    language("nix", ".nix", &[HASH, STARS, Special(build_files::nix), Quoted(Quote::long("\"").with(DOLLAR_BRACE))]),
    language("cmake", ".cmake cmakelists.txt", &[Special(scripting::cmake_bracket), HASH, LONG_DOUBLE, BACKSLASH]),
    language("makefile make", ".mk makefile gnumakefile", &[Special(build_files::make)]),
    language("dockerfile", ".dockerfile dockerfile containerfile", &[Special(build_files::dockerfile)]),
    Language { rivals: sql::OTHERS, ..language("sql mysql plsql postgres", ".sql", sql::STANDARD) },
    language("lua luau", ".lua .luau", &[Special(scripting::lua_bracket), Line("--"), DOUBLE, SINGLE, Quoted(Quote::short("`"))]),
    language("haskell elm purescript", ".hs .elm .purs", &[
        Nested("{-", "-}"), TRIPLE, DOUBLE, CHARACTER, Special(compiled::haskell),
    ]),
    language("vhdl ada", ".vhd .vhdl .adb .ads", &[Line("--"), Quoted(Quote { escape: None, ..Quote::short("\"") }), CHARACTER]),
    language("clojure", ".clj .cljs .cljc .edn", &[Line(";"), LONG_DOUBLE, BACKSLASH]),
    language("lisp commonlisp common-lisp scheme racket", ".lisp .scm .rkt", &[
        Line(";"), Nested("#|", "|#"), LONG_DOUBLE, BACKSLASH, Special(scripting::racket_heredoc),
    ]),
    language("elisp emacs-lisp", ".el", &[Line(";"), Special(scripting::elisp_character), LONG_DOUBLE, BACKSLASH]),
    language("asm nasm masm", ".asm .nasm", &[Line(";"), DOUBLE, SINGLE]),
    language("ini dosini", ".ini", &[Special(build_files::ini)]),
];
