-- Starts Mote's language server for each script, in Neovim 0.7 or later.
vim.cmd('autocmd BufNewFile,BufRead *.particle,*.particle2,*.material setfiletype mote')

local client
vim.api.nvim_create_autocmd('FileType', {
    pattern = 'mote',
    callback = function()
        local start = vim.lsp.start or vim.lsp.start_client
        if not client or not vim.lsp.get_client_by_id(client) then
            client = start({ name = 'mote', cmd = { 'mote', 'lsp' }, root_dir = vim.fn.getcwd() })
        end
        if not client then return end
        vim.lsp.buf_attach_client(0, client)
        vim.bo.omnifunc = 'v:lua.vim.lsp.omnifunc'
        vim.keymap.set('n', 'K', vim.lsp.buf.hover, { buffer = true })
        vim.keymap.set('n', 'gd', vim.lsp.buf.definition, { buffer = true })
    end,
})
