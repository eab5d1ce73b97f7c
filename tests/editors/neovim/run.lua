-- Runs each *_test.lua of this folder, from the repository's root:
--
--   BOXMEND=path/to/boxmend nvim --clean --headless -l tests/editors/neovim/run.lua

local folder = vim.fs.dirname(arg[0])
package.path = folder .. "/?.lua;" .. package.path

for _, file in ipairs(vim.fn.glob(folder .. "/*_test.lua", true, true)) do
  dofile(file)
end
require("harness").run()
