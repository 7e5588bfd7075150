-- For Neovim 0.11 or later. Add these lines to your `init.lua`.
vim.filetype.add({ extension = { webnn = 'webnn' } })
vim.lsp.config('webnn', { cmd = { 'cargo-wg', 'lsp' }, filetypes = { 'webnn' } })
vim.lsp.enable('webnn')
vim.lsp.inlay_hint.enable()
