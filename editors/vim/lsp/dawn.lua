-- What `vim.lsp.enable("dawn")` reads. It names no root: the server finds each file's project.
return { cmd = { "dawnc", "lsp" }, filetypes = { "dawn" } }
