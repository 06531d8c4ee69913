" Indents as `dawnc fmt` does: a level for each line that leaves a bracket open,
" and one more for a line that continues another. It finds strings and comments
" by their colours.
if exists('b:did_indent')
  finish
endif
let b:did_indent = 1

setlocal autoindent indentexpr=DawnIndent(v:lnum)
setlocal indentkeys=0},0),0],0.,0\|,0=\|>,0=\|\|,0=&&,0=++,0=else,!^F,o,O
let b:undo_indent = 'setlocal autoindent< indentexpr< indentkeys<'

if exists('*DawnIndent')
  finish
endif

let s:leaves_line_open = '\C\%([-=<>|^&+*/%:]\|\.\@1<!\.\|\<not\)$'
let s:continues_previous_line = '^\%([*/%^&>]\|\.\.\@!\|<-\@!\|[=!]=\|++\||[|>]\)'

" The outermost syntax group at a place, or '' for none.
function! s:GroupAt(lnum, column) abort
  return synIDattr(get(synstack(a:lnum, a:column), 0), 'name')
endfunction

function! s:StartsInString(lnum) abort
  let above = a:lnum - 1
  if above == 0 || s:GroupAt(a:lnum, 1) !=# 'dawnString'
    return 0
  endif
  " A quote in the first column may open a string or close one. The end of the line above tells.
  return getline(a:lnum) !~# '^["`]' || s:GroupAt(above, col([above, '$'])) ==# 'dawnString'
endfunction

" A line without its comment, and with a quote for each bracket in a string.
function! s:Code(lnum) abort
  let line = getline(a:lnum)
  let at = match(line, '[][(){}#]')
  while at >= 0
    let group = s:GroupAt(a:lnum, at + 1)
    if group =~# 'Comment$'
      return trim(strpart(line, 0, at))
    elseif group ==# 'dawnString' || group ==# 'dawnCharacter'
      let line = strpart(line, 0, at) . '"' . strpart(line, at + 1)
    endif
    let at = match(line, '[][(){}#]', at + 1)
  endwhile
  return trim(line)
endfunction

function! s:CodeAbove(lnum) abort
  let above = prevnonblank(a:lnum - 1)
  while above > 0 && s:Code(above) ==# ''
    let above = prevnonblank(above - 1)
  endwhile
  return above
endfunction

" Goes back from the end of a line, which `depth` closing brackets follow, to a
" line that starts outside of all that were closed. Gives that line, and the
" innermost bracket on the way that is still open.
function! s:Unwind(lnum, depth) abort
  let [lnum, depth, open] = [a:lnum, a:depth, '']
  while lnum > 0
    for bracket in reverse(split(substitute(s:Code(lnum), '[^][(){}]', '', 'g'), '\zs'))
      if bracket =~# '[])}]'
        let depth += 1
      elseif depth > 0
        let depth -= 1
      elseif open ==# ''
        let open = bracket
      endif
    endfor
    if depth == 0 && !s:StartsInString(lnum)
      break
    endif
    let lnum -= 1
  endwhile
  return [max([lnum, 1]), open]
endfunction

" Whether `code` continues the line `above`.
function! s:Continues(code, above) abort
  let last = s:Code(a:above)
  " The parameters of a tail block are part of its opening.
  return a:code =~# s:continues_previous_line ||
        \ last =~# s:leaves_line_open && !(last =~# '{.*=>$' && s:Unwind(a:above, 0)[1] ==# '{')
endfunction

function! s:IsElseAfterBrace(code, above) abort
  return a:code =~# '^else\>' && s:Code(a:above) =~# '}$'
endfunction

" The indent of a line below `above` that continues nothing.
function! s:InnerIndent(above) abort
  let above = a:above
  while 1
    let [start, open] = s:Unwind(above, 0)
    if open !=# ''
      return indent(start) + shiftwidth()
    endif
    let [code, above] = [s:Code(start), s:CodeAbove(start)]
    if above == 0 || !(code =~# '^|' || s:IsElseAfterBrace(code, above) || s:Continues(code, above))
      return indent(start)
    endif
  endwhile
endfunction

" The code that a comment stands with, or '' if its block ends first.
function! s:CodeBelow(lnum) abort
  let below = a:lnum
  while getline(below) =~# '^\s*#'
    let below = nextnonblank(below + 1)
  endwhile
  return getline(below) =~# '^\s*[])}]' ? '' : trim(getline(below))
endfunction

function! DawnIndent(lnum) abort
  if s:StartsInString(a:lnum)
    " Those blanks are part of the string's value.
    return -1
  endif
  let above = s:CodeAbove(a:lnum)
  if above == 0
    return 0
  endif
  let code = trim(getline(a:lnum))
  if code =~# '^#'
    let code = s:CodeBelow(a:lnum)
  endif
  if code =~# '^[])}]' || s:IsElseAfterBrace(code, above)
    return indent(s:Unwind(above, code =~# '^[])}]')[0])
  endif
  let inner = s:InnerIndent(above)
  " A leading bar starts a constructor outside of brackets, and a pattern inside.
  let continues = code =~# '^|[|>]\@!' ? inner == 0 : s:Continues(code, above)
  return inner + continues * shiftwidth()
endfunction
