" Mote particle scripts, and Ogre's .particle and .material files.
"
" As in the compiler, the way that a line begins decides whether it is code or Ogre's words, so that
" `lighting on` holds no keyword. Of two rules that match at one place, the later wins.
if exists('b:current_syntax')
  finish
endif

syntax case match
syntax sync minlines=100

" A rule for the rest of an item, after a beginning that is shown as `group`.
function! s:Item(group, start, contents) abort
  execute 'syntax region moteItem matchgroup=' . a:group 'start=#' . a:start . '#'
        \ 'matchgroup=NONE end=#$# end=#\ze[{};]# contains=' . a:contents
endfunction

let s:whole = '\ze\%(\s\|[({};]\|$\)'
call s:Item('moteSetting', '\h[^ \t{}:]*', '@moteWords')
call s:Item('moteStructure', '\%(abstract\s\+\)\=\%(particle_system\|emitter\%(_type\)\=\|affector'
      \ . '\%(_type\)\=\|group\|image\|preview\|technique\|pass\|texture_unit'
      \ . '\|\%(vertex\|fragment\)_program\%(_ref\)\=\)' . s:whole, '@moteHeading')
call s:Item('moteStructure', '^\%(abstract\s\+\)\=\%(material\|hlms\|mesh\)' . s:whole, '@moteHeading')
call s:Item('moteInclude', '\%(import\|set\)' . s:whole, '@moteWords,moteFrom')
call s:Item('moteDeclaration', '\%(\%(system\s\+\)\=attribute\|param\|setting\|const\|let\|function'
      \ . '\|writable\)' . s:whole, '@moteCode,moteQualifier')
call s:Item('moteStatement', '\%(else\s\+if\|if\|else\|for\|break\|return\|kill\|discard\|enable'
      \ . '\|disable\|signal\|notify\|emit\|start\|play\)' . s:whole, '@moteCode,moteClause')
call s:Item('moteHandler', '\%(system\s\+\)\=\%(when\|on\s\+\h\w*\%(,\s*\h\w*\)*\)' . s:whole,
      \ '@moteCode,moteClause')
call s:Item('NONE', '\ze\h[A-Za-z0-9_.]*\s*[-+*/%]\==', '@moteCode')
delfunction s:Item
unlet s:whole

syntax cluster moteWords contains=moteComment,moteString,moteVariable,moteWordNumber,moteWordBoolean
syntax cluster moteHeading contains=moteComment,moteString,moteVariable,moteName
syntax cluster moteCode contains=moteComment,moteString,moteNumber,moteBoolean,moteType,moteOperator
syntax cluster moteCode add=moteBuiltIn,moteCall,moteMember,moteBrackets

syntax match moteName contained #[^ \t{}:"/$][^ \t{}:]*#
syntax match moteVariable contained #\$[^ \t{}:]\+#
syntax match moteWordBoolean contained #\s\@1<=\%(true\|false\|on\|off\)\%([^ \t}]\)\@!#
syntax match moteWordNumber contained
      \ #\s\@1<=[-+]\=\%(\d\+\.\=\d*\|\.\d\+\)\%([eE][-+]\=\d\+\)\=f\=\%([^ \t}/]\)\@!#
syntax keyword moteFrom contained from

syntax match moteCall contained #\<\h\w*\ze\s*(#
syntax match moteMember contained #\.\@1<!\.\h\w*#
syntax match moteNumber contained
      \ #\<0[xX]\x\+\|\%(\<\d\+\%(\.\.\@!\d*\)\=\|\.\@1<!\.\d\+\)\%([eE][-+]\=\d\+\)\=[fF]\=#
syntax region moteBrackets contained start=#(# end=#)# end=#\ze[{}]# contains=@moteCode
syntax keyword moteBoolean contained true false pi infinity
syntax keyword moteType contained float int bool vec2 vec3 vec4 list image mesh
syntax keyword moteOperator contained and or not
syntax keyword moteQualifier contained range unit one_of sets resets
syntax keyword moteClause contained in pick where at towards attached
syntax keyword moteBuiltIn contained position velocity colour size rotation frame facing strand age
syntax keyword moteBuiltIn contained lifetime life speed id index batch dt time count emitted origin
syntax keyword moteBuiltIn contained origin_velocity self parent uv pixel vertex patch scale
syntax keyword moteBuiltIn contained orientation world_position normal view eye_distance
syntax keyword moteBuiltIn contained scene_position scene_distance tangent bitangent viewer

syntax region moteString contained oneline start=#"# end=#"#
syntax keyword moteTodo contained TODO FIXME
syntax match moteComment #//.*# contains=moteTodo,@Spell
syntax region moteComment start=#/\*# end=#\*/# contains=moteTodo,@Spell

highlight default link moteSetting Identifier
highlight default link moteStructure Structure
highlight default link moteInclude Include
highlight default link moteFrom Include
highlight default link moteDeclaration StorageClass
highlight default link moteQualifier StorageClass
highlight default link moteStatement Statement
highlight default link moteClause Statement
highlight default link moteHandler Label
highlight default link moteName Function
highlight default link moteCall Function
highlight default link moteVariable Macro
highlight default link moteWordBoolean Boolean
highlight default link moteBoolean Boolean
highlight default link moteWordNumber Number
highlight default link moteNumber Number
highlight default link moteType Type
highlight default link moteOperator Operator
highlight default link moteBuiltIn Special
highlight default link moteString String
highlight default link moteTodo Todo
highlight default link moteComment Comment

let b:current_syntax = 'mote'
