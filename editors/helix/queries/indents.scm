[(parentheses) (brackets) (braces)] @indent
[")" "]" "}"] @outdent
