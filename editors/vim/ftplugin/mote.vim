if exists('b:did_ftplugin')
  finish
endif
let b:did_ftplugin = 1

setlocal comments=s1:/*,mb:*,ex:*/,:// commentstring=//\ %s
" :make checks the file, and K explains the emitter or affector under the cursor.
setlocal makeprg=mote\ check\ %:S keywordprg=mote\ help
setlocal errorformat=%f:%l:%c:\ %trror:\ %m,%f:%l:%c:\ %tarning:\ %m

let b:undo_ftplugin = 'setlocal comments< commentstring< makeprg< keywordprg< errorformat<'
