-- Connects Neovim 0.7 or newer to Dawn's language server.
local dawn = {}

--- Before 0.11, Neovim has no `vim.lsp.enable`.
---@param config table
local function attach_to_each_buffer(config)
  local client
  config.on_exit = function() client = nil end
  vim.api.nvim_create_autocmd("FileType", {
    group = vim.api.nvim_create_augroup("dawn", {}),
    pattern = "dawn",
    callback = function()
      client = client or vim.lsp.start_client(config)
      if not client then return end
      vim.lsp.buf_attach_client(0, client)
      vim.bo.omnifunc = "v:lua.vim.lsp.omnifunc"
    end,
  })
end

--- Reports it once, and only to one who opens a Dawn file.
---@param program string
local function report_missing(program)
  vim.api.nvim_create_autocmd("FileType", {
    pattern = "dawn",
    once = true,
    callback = vim.schedule_wrap(function()
      local advice = "Install the Dawn toolchain, or give `setup` a `cmd` with its path."
      vim.notify(("Dawn: cannot run %s. %s"):format(program, advice), vim.log.levels.WARN)
    end),
  })
end

---@param options? table settings of Neovim's client, such as `cmd` and `on_attach`
function dawn.setup(options)
  local config = vim.tbl_extend("force", { name = "dawn", cmd = { "dawnc", "lsp" } }, options or {})
  if vim.fn.executable(config.cmd[1]) == 0 then
    report_missing(config.cmd[1])
  elseif vim.lsp.enable then
    vim.lsp.config("dawn", options or {})
    vim.lsp.enable("dawn")
  else
    attach_to_each_buffer(config)
  end
end

return dawn
