-- Uses the language server as a person would, and writes what Neovim then shows to the file `seen`.
local seen = {}

-- Waits until `look` gives a text.
local function note(what, look)
    assert(vim.wait(30000, function() return not not look() end, 5), 'there was no ' .. what)
    table.insert(seen, what .. ': ' .. look())
    vim.fn.writefile(seen, 'seen')
end

local function type_keys(keys)
    vim.api.nvim_feedkeys(vim.api.nvim_replace_termcodes(keys, true, false, true), 'x', false)
end

local function session()
    type_keys('3Go    qouta   5<Esc>')
    note('diagnostic', function()
        for _, found in ipairs(vim.diagnostic.get(0)) do
            if found.message:find('qouta') then return found.lnum + 1 .. ':' .. found.col + 1 end
        end
    end)

    local place = {
        textDocument = { uri = vim.uri_from_bufnr(0) },
        position = { line = 4, character = 17 },
    }
    local _, answer = next(vim.lsp.buf_request_sync(0, 'textDocument/completion', place, 30000))
    note('completion', function()
        for _, item in ipairs(answer.result.items or answer.result) do
            if item.label == 'LinearForce' then return vim.bo.omnifunc .. ' ' .. item.label end
        end
    end)

    local format = vim.lsp.buf.format or vim.lsp.buf.formatting
    format()
    note('format', function()
        local line = vim.fn.getline(4)
        return line ~= '    qouta   5' and line
    end)

    type_keys('5GfLK')
    note('hover', function()
        for _, window in ipairs(vim.api.nvim_list_wins()) do
            local lines = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, false)
            local is_floating = vim.api.nvim_win_get_config(window).relative ~= ''
            if is_floating then return table.concat(lines, ' '):match('Pushes all particles') end
        end
    end)

    type_keys('5Gfwgd')
    note('definition', function()
        return vim.fn.expand('%:t') ~= 'a.particle' and vim.fn.expand('%:t') .. ':' .. vim.fn.line('.')
    end)
end

local has_worked, fault = pcall(session)
io.stderr:write(has_worked and '' or fault)
vim.cmd(has_worked and 'qall!' or 'cquit!')
