autocmd BufNewFile,BufRead *.particle,*.material setfiletype mote
