autocmd BufNewFile,BufRead *.particle,*.particle2,*.material setfiletype mote
