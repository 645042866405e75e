-- Drives `docvitals lsp` from a real Neovim, with the set-up that docs/editors.md shows.
-- Usage: nvim --headless --clean -l tests/clients/neovim.lua PATH_TO_BINARY
-- luacheck: std luajit, globals vim

local PATIENCE_MS = 30000

local binary = vim.fs.abspath(assert(arg[1], 'give the path of the docvitals binary'))
local manual = vim.fs.normalize(vim.fs.dirname(vim.fs.abspath(arg[0])) .. '/../../docs/editors.md')
local home = vim.fn.tempname()
local project = home .. '/my 柜子'

---@type table<string, string[]>
local FILES = {
  ['.planning/PROJECT.md'] = { '# Lockers' },
  ['.planning/STATE.md'] = {
    'Phase: 1 of 2 (Doors)',
    'Status: planned',
    'Next: /cad-execute 1',
    'Updated: 2026-06-01',
  },
  ['.planning/ROADMAP.md'] = { '## Phases', '', '- [ ] **Phase 1: Doors**', '- [ ] **Phase 2: Keys**' },
  ['.planning/REQUIREMENTS.md'] = {
    '## Traceability',
    '',
    '| Requirement | Phase | Status |',
    '|---|---|---|',
    '| LOCK-01 | Phase 1 | Pending |',
  },
  ['notes/.obsidian/app.json'] = { '{}' },
  -- Neovim reads this as a DOS file with a byte-order mark.
  ['notes/Home.md'] = { '\239\187\191# Home\r', 'Welcome.\r' },
}

---@param actual any
---@param expected any
local function assert_equal(actual, expected)
  assert(vim.deep_equal(actual, expected), ('expected %s, got %s'):format(vim.inspect(expected), vim.inspect(actual)))
end

---@param what string
---@param has_happened fun(): boolean
local function wait_for(what, has_happened)
  assert(vim.wait(PATIENCE_MS, has_happened, 10), 'waited in vain for ' .. what)
end

---@param path string
---@return integer buffer
local function open(path)
  vim.cmd.edit({ vim.fn.fnameescape(project .. '/' .. path), bang = true })
  wait_for('the server to attach', function()
    return #vim.lsp.get_clients({ bufnr = 0, name = 'docvitals' }) == 1
  end)
  return vim.api.nvim_get_current_buf()
end

---@param buffer integer
---@param rule string
---@return vim.Diagnostic?
local function find(buffer, rule)
  return vim.iter(vim.diagnostic.get(buffer)):find(function(diagnostic)
    return diagnostic.code == rule
  end)
end

---@param buffer integer
---@param rule string
---@return vim.Diagnostic
local function wait_for_finding(buffer, rule)
  wait_for(rule, function()
    return find(buffer, rule) ~= nil
  end)
  return assert(find(buffer, rule))
end

---@param buffer integer
local function wait_until_clean(buffer)
  wait_for('the diagnostics to clear', function()
    return #vim.diagnostic.get(buffer) == 0
  end)
end

---@type [string, fun()][]
local TESTS = {
  {
    'an unsaved link is marked exactly, after emoji and CJK',
    function()
      local note = open('notes/Home.md')
      vim.fn.setline(1, '😀 柜子 [[Gone]] and on')
      local found = wait_for_finding(note, 'vault/dead-link')
      assert_equal(vim.api.nvim_buf_get_text(note, found.lnum, found.col, found.end_lnum, found.end_col, {}), {
        '[[Gone]]',
      })
    end,
  },
  {
    'ticking a phase marks its row in a closed file, and unticking clears it',
    function()
      local roadmap = open('.planning/ROADMAP.md')
      vim.fn.setline(3, '- [x] **Phase 1: Doors**')
      local requirements = vim.fn.bufadd(project .. '/.planning/REQUIREMENTS.md')
      assert_equal(wait_for_finding(roadmap, 'roadmap/status-drift').lnum, 2)
      assert_equal(wait_for_finding(requirements, 'roadmap/status-drift').lnum, 4)
      vim.fn.setline(3, FILES['.planning/ROADMAP.md'][3])
      wait_until_clean(requirements)
    end,
  },
  {
    'a quick fix fixes the buffer',
    function()
      local state = open('.planning/STATE.md')
      vim.fn.setline(1, 'Phase: 1 of 5 (Doors)')
      wait_for_finding(state, 'roadmap/cursor-total')
      vim.lsp.buf.code_action({ apply = true })
      wait_until_clean(state)
      assert_equal(vim.api.nvim_buf_get_lines(state, 0, -1, true), FILES['.planning/STATE.md'])
    end,
  },
  {
    'hover opens the explanation',
    function()
      local state = open('.planning/STATE.md')
      vim.fn.setline(2, 'Status: daydreaming')
      local found = wait_for_finding(state, 'roadmap/cursor-status')
      vim.api.nvim_win_set_cursor(0, { found.lnum + 1, found.col })
      vim.lsp.buf.hover()
      wait_for('the hover window', function()
        return vim.b[state].lsp_floating_preview ~= nil
      end)
      local preview = vim.api.nvim_win_get_buf(vim.b[state].lsp_floating_preview)
      local text = table.concat(vim.api.nvim_buf_get_lines(preview, 0, -1, true), '\n')
      assert(text:find('roadmap/cursor-status', 1, true) and text:find('## Good', 1, true), text)
    end,
  },
}

for path, lines in pairs(FILES) do
  vim.fn.mkdir(vim.fs.dirname(project .. '/' .. path), 'p')
  vim.fn.writefile(lines, project .. '/' .. path)
end
-- The manual's set-up finds the binary on PATH, and the server must not find the real user's vault.
vim.fn.mkdir(home .. '/bin')
assert(vim.uv.fs_symlink(assert(vim.uv.fs_realpath(binary)), home .. '/bin/docvitals'))
vim.env.PATH = home .. '/bin:' .. vim.env.PATH
vim.env.HOME = home
vim.o.swapfile = false
local set_up = assert(table.concat(vim.fn.readfile(manual), '\n'):match('```lua\n(.-)```'), 'the manual has no set-up')
assert(loadstring(set_up))()

local failed = false
for _, test in ipairs(TESTS) do
  local passed, cause = pcall(test[2])
  io.stdout:write(passed and 'ok      ' or 'FAILED  ', test[1], passed and '' or ': ' .. tostring(cause), '\n')
  failed = failed or not passed
end
vim.cmd(failed and 'cquit' or 'quitall!')
