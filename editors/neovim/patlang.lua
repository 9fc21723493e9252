-- PatLang for Neovim 0.7 or later. Copy this file to ~/.config/nvim/plugin/.

local client

vim.api.nvim_create_autocmd({ "BufRead", "BufNewFile" }, {
  pattern = "*.patlang",
  ---@param event { buf: integer }
  callback = function(event)
    local buffer = vim.bo[event.buf]
    buffer.filetype, buffer.commentstring = "patlang", "# %s"
    buffer.shiftwidth, buffer.expandtab = 2, true
    buffer.omnifunc, buffer.tagfunc = "v:lua.vim.lsp.omnifunc", "v:lua.vim.lsp.tagfunc"
    local start = vim.lsp.start or vim.lsp.start_client
    client = client or start({ name = "patc", cmd = { "patc", "lsp" }, root_dir = vim.fn.getcwd() })
    vim.lsp.buf_attach_client(event.buf, client)
  end,
})
