-- The file types that the server reads: documents, then source files.
local names = [[
  markdown markdown.mdx mdx pandoc quarto rmd text rst asciidoc html xhtml ada arduino asm bash
  bzl c clojure cmake cpp cs css cuda dart dockerfile dosini elixir elm glsl go haskell hcl hlsl
  java javascript javascriptreact json5 jsonc julia kotlin less lisp lua luau make masm mysql
  nasm nix objc objcpp perl php plsql proto ps1 purescript python r racket ruby rust sbt scala
  scheme scss sh solidity sql starlark swift systemverilog terraform terraform-vars tf toml
  typescript typescriptreact verilog vhdl yaml zig zsh
]]

return vim.split(names, "%s+", { trimempty = true })
