" Colours for Dawn. The tokens are those of passes/lib/lexer. Of two matches at
" one place, the later wins.
if exists('b:current_syntax')
  finish
endif
let s:saved_cpoptions = &cpoptions
set cpoptions&vim

syntax case match
syntax iskeyword @,48-57,_,192-255
" A raw string opens and closes with one character, and may be of any length.
syntax sync fromstart

syntax cluster dawnCode contains=dawnKeyword,dawnConditional,dawnRepeat,dawnStatement,dawnWordOperator,
      \dawnBoolean,dawnOperator,dawnFunction,dawnType,dawnConstant,dawnEffect,dawnNumber,dawnFloat,
      \dawnMember,dawnBadNumber,dawnString,dawnCharacter,dawnComment

syntax keyword dawnKeyword let var type alias const trait impl effect pub comptime
syntax keyword dawnKeyword fn nextgroup=dawnDeclared skipwhite
syntax keyword dawnInclude use nextgroup=dawnPath,dawnJava skipwhite
syntax keyword dawnConditional if else match
syntax keyword dawnRepeat for while
syntax keyword dawnStatement return break continue
syntax keyword dawnWordOperator not
syntax keyword dawnBoolean true false

syntax match dawnOperator "[-=<>|^&+*/%~?!]\|\.\."
" In `f!(x)`, the `!` unwraps a value.
syntax match dawnEffect "!\K\k*\%(\.\k\+\)\=\|\%(\k\|[])]\)\@4<!!(\%(\k\|[ .|]\)*)"
syntax match dawnFunction "\<\K\k*\ze("
" After a dot, even a keyword is a name.
syntax match dawnMember "\.\K\k*(\=" contains=dawnFunction,dawnType,dawnConstant
syntax match dawnDeclared "\K\k*" contained
syntax match dawnType "\<[[:upper:]]\k*"
syntax match dawnConstant "\<[[:upper:]][[:upper:]_][[:upper:]0-9_]*\>"

syntax match dawnPath "\%(\k\|/\)\+" contained nextgroup=dawnAs,dawnImports skipwhite
syntax match dawnJava "java\ze\s*[\"`]" contained
syntax match dawnAs "\<as\ze\s\+\k" contained
syntax region dawnImports start="\.{" end="}" contained contains=dawnAs,dawnType,dawnConstant,dawnComment

" Each of these is a plain name in any other place.
syntax match dawnKeyword "^\s*\zstest\>\ze\%(\s*[\"`]\|\s\+\%(\k\|\.\)\+\s*{\)"
syntax match dawnKeyword "\<\%(opaque\ze\s\+type\>\|ctl\ze\s\+effect\>\|derive\ze\s\+[[:upper:]]\)"
syntax match dawnKeyword "\<extern\s\+c\ze\s*[\"`]"
syntax match dawnKeyword "\%(\<pub(\)\@5<=pkg\>"
syntax match dawnRepeat "\%(\<for\>.*\S\s*\)\@200<=\<in\>\ze\s*[^ ,:.)]"
syntax match dawnStatement "\%(\%(^\|{\|=>\)\s*\)\@200<=with\>\%(\s\+handle\ze\s\+\K\|\ze\s*<-\|\ze\s\+\K\)"
syntax match dawnStatement "\%(\%(^\|{\|=>\)\s*\)\@200<=assert\>\ze\s*\%(\k\|[\"'`([{~]\|->\@!\)"
syntax match dawnStatement "\%()\s*\)\@20<=resume\ze\s\+\k"

syntax match dawnBadNumber "\<\d\k*"
syntax match dawnNumber "\<\%(0[xX]\x[0-9a-fA-F_]*\|0[bB][01][01_]*\|\d[0-9_]*\)\>"
syntax match dawnFloat "\<\d[0-9_]*\%(\.\d[0-9_]*\%([eE][-+]\=\d[0-9_]*\)\=\|[eE][-+]\=\d[0-9_]*\)"

syntax cluster dawnInString contains=dawnEscape,dawnBadEscape,dawnInterpolation,dawnShortInterpolation,@Spell
syntax region dawnString start=+"+ end=+"\|$+ contains=@dawnInString
syntax region dawnString start=+"""+ end=+"""+ contains=@dawnInString
syntax region dawnString start="`" end="`"
syntax region dawnCharacter start="'" end="'\|$" contains=dawnEscape,dawnBadEscape
syntax match dawnBadEscape "\\.\=" contained
syntax match dawnEscape +\\\%([ntr\\"'$]\|u{\x\+}\)+ contained
syntax region dawnInterpolation matchgroup=dawnInterpolationMark start="\${" excludenl end="}\|$" contained
      \ contains=@dawnCode,dawnBraces
syntax region dawnBraces start="{" excludenl end="}\|$" contained contains=@dawnCode,dawnBraces
" Edition 0.67's short form. No edition takes it for text.
syntax match dawnShortInterpolation "\$\K\k*" contained

syntax match dawnComment "#.*" contains=@Spell
syntax match dawnDocComment "^\s*\zs##.*" contains=dawnDocLink,@Spell
syntax match dawnDocLink "\[`[^`]\+`\]" contained

highlight default link dawnKeyword Keyword
highlight default link dawnInclude Include
highlight default link dawnJava Include
highlight default link dawnAs Include
highlight default link dawnPath Identifier
highlight default link dawnConditional Conditional
highlight default link dawnRepeat Repeat
highlight default link dawnStatement Statement
highlight default link dawnWordOperator Keyword
highlight default link dawnBoolean Boolean
highlight default link dawnOperator Operator
highlight default link dawnEffect PreProc
highlight default link dawnFunction Function
highlight default link dawnDeclared Function
highlight default link dawnType Type
highlight default link dawnConstant Constant
highlight default link dawnNumber Number
highlight default link dawnFloat Float
highlight default link dawnBadNumber Error
highlight default link dawnString String
highlight default link dawnCharacter Character
highlight default link dawnEscape SpecialChar
highlight default link dawnBadEscape Error
highlight default link dawnInterpolationMark Special
highlight default link dawnShortInterpolation Special
highlight default link dawnComment Comment
highlight default link dawnDocComment SpecialComment
highlight default link dawnDocLink Identifier

let b:current_syntax = 'dawn'
let &cpoptions = s:saved_cpoptions
