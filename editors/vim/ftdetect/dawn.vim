autocmd BufNewFile,BufRead *.dawn setlocal filetype=dawn
