" Writes the syntax group of each character of the buffer, as JSON.
let s:lines = []
for s:lnum in range(1, line('$'))
  let s:text = getline(s:lnum)
  let s:columns = map(range(strchars(s:text)), 'byteidx(s:text, v:val) + 1')
  call add(s:lines, map(s:columns, 'synIDattr(synID(s:lnum, v:val, 1), "name")'))
endfor
call writefile([json_encode(s:lines)], 'groups.json')
quitall!
