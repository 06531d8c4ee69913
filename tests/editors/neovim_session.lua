-- Edits the open file through Neovim's own client, and writes down what it saw.
local function await(condition)
  assert(vim.wait(60000, condition, 10), "the server did not answer")
end

local function ask(method, params)
  local replies = assert(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, 60000))
  return select(2, next(replies)).result
end

local function session()
  local seen = {}
  local util = vim.lsp.util
  await(function() return #vim.diagnostic.get(0) == 1 end)
  local problem = vim.diagnostic.get(0)[1]
  seen.error = { problem.lnum, problem.col, problem.message:match("[^\n]*") }

  vim.fn.search("str\\.trim")
  local range = util.make_range_params(0, "utf-16")
  range.context = { diagnostics = {} }
  util.apply_workspace_edit(ask("codeAction", range)[1].edit, "utf-16")
  await(function() return #vim.diagnostic.get(0) == 0 end)
  local buffer = vim.api.nvim_get_current_buf()
  util.apply_text_edits(ask("formatting", util.make_formatting_params()), buffer, "utf-16")

  vim.fn.search("square")
  seen.hover = ask("hover", util.make_position_params(0, "utf-16")).contents.value
  local rename = util.make_position_params(0, "utf-16")
  local jump = util.show_document or util.jump_to_location
  jump(ask("definition", rename)[1], "utf-16")
  seen.definition = { vim.fn.expand("%:t"), unpack(vim.api.nvim_win_get_cursor(0)) }

  rename.newName = "area_of"
  util.apply_workspace_edit(ask("rename", rename), "utf-16")
  vim.cmd("wall")
  seen.clients = #(vim.lsp.get_clients or vim.lsp.get_active_clients)()
  vim.fn.writefile({ vim.fn.json_encode(seen) }, "seen.json")
end

local succeeded, reason = xpcall(session, debug.traceback)
if not succeeded then io.stderr:write(reason) end
vim.cmd(succeeded and "quitall!" or "cquit")
