-- Edits SmolLM2, with two of its functions in a used file. `.ci/steps/65-editors` runs it without a screen.
local function await(what, condition)
  assert(vim.wait(60000, condition, 20), 'there is no ' .. what)
end

local function go_to(pattern)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search(pattern) > 0, pattern)
end

local function graph()
  local done = vim.system({ 'cargo-wg', 'emit', 'model.webnn', '--as', 'json' }):wait()
  assert(done.code == 0, done.stderr)
  return done.stdout
end

local function definition(pattern)
  go_to(pattern)
  vim.lsp.buf.definition()
  await('definition of ' .. pattern, function() return vim.fn.expand('%:t') ~= 'model.webnn' end)
  return vim.api.nvim_get_current_line()
end

local function rename(pattern, name)
  go_to(pattern)
  vim.lsp.buf.rename(name)
  await('rename to ' .. name, function() return vim.fn.search(name, 'nw') > 0 end)
end

local function test()
  local model, layers = vim.fn.readfile('examples/models/smollm2.webnn'), {}
  for index, line in ipairs(model) do
    if line:match('^  fn norm') or line:match('^  fn project') then
      table.insert(layers, line)
      model[index] = #layers == 1 and '  use "layers.webnn";' or ''
    end
  end
  vim.fn.chdir(vim.fs.dirname(vim.fn.tempname()))
  vim.fn.writefile(model, 'model.webnn')
  vim.fn.writefile(vim.list_extend({ 'use std::nn;' }, layers), 'layers.webnn')
  local before = graph()

  vim.cmd.edit('model.webnn')
  await('hint', function()
    return vim.iter(vim.lsp.inlay_hint.get({ bufnr = 0 })):any(function(it)
      return it.inlay_hint.label == ': f32[1, seq, 576]'
    end)
  end)

  go_to([[self_attn.o", \zsWIDTH]])
  vim.cmd('normal! i2 * ')
  await('error', function() return vim.tbl_get(vim.diagnostic.get(0), 1, 'code') == 'shape_mismatch' end)
  vim.cmd('normal! l4X')
  await('end to the error', function() return #vim.diagnostic.get(0) == 0 end)

  assert(definition([[nn::\zsrotary]]):match('^fn rotary%(') and vim.bo.readonly)
  vim.cmd.buffer('model.webnn')
  assert(definition([[h + \zsproject]]):match('fn project%(') and vim.fn.expand('%:t') == 'layers.webnn')
  rename([[fn \zsproject]], 'projection')
  rename([[x, \zsname, out]], 'module')
  vim.cmd.wall()
  assert(vim.fn.readblob('model.webnn'):match('h %+ projection%(') and vim.fn.readblob('layers.webnn'):match('{module}_proj'))
  -- A node that has no name of its own is named after the function that made it.
  assert(graph():gsub('projection', 'project') == before, 'the graph has changed')
end

vim.schedule(function()
  local is_right, why = xpcall(test, debug.traceback)
  io.stderr:write(is_right and 'Neovim: ok\n' or why .. '\n')
  vim.cmd.cquit({ count = is_right and 0 or 1, bang = true })
end)
