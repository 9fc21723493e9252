-- Uses the language server as a person would in Neovim, and prints what comes back.

local LIMIT_MS = 60000

---@param method string
---@param extra table
---@return table
local function ask(method, extra)
  local params = vim.tbl_extend("force", vim.lsp.util.make_position_params(0, "utf-16"), extra)
  local _, reply = next(assert(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, LIMIT_MS)))
  assert(reply.result, vim.inspect(reply))
  return reply.result
end

---@return nil
local function main()
  assert(vim.wait(LIMIT_MS, function()
    return #vim.diagnostic.get(0) > 0
  end))
  local found = vim.diagnostic.get(0)[1]
  io.stdout:write("diagnostic: ", vim.fn.getline(found.lnum + 1):sub(found.col + 1, found.end_col), "\n")

  vim.fn.search("double")
  local place = vim.lsp.util.locations_to_items({ ask("definition", {}) }, "utf-16")[1]
  io.stdout:write("definition: ", vim.fn.fnamemodify(place.filename, ":t"), ":", place.lnum, ":", place.col, "\n")
  io.stdout:write("hover: ", ask("hover", {}).contents.value, "\n")

  vim.lsp.util.apply_workspace_edit(ask("rename", { newName = "twice" }), "utf-16")
  vim.cmd("silent wall")
end

local ok, failure = xpcall(main, debug.traceback)
io.stderr:write(failure or "")
vim.cmd(ok and "qall!" or "cquit")
