package scheme;

import java.util.ArrayList;

/** Builds a form's constants from a postfix notation, in which the first letter of each word says what it is. */
public final class Literals {
    private Literals() {}

    public static Object[] decode(String[] words) {
        ArrayList<Object> stack = new ArrayList<>();
        for (String word : words) stack.add(decode(word.charAt(0), word.substring(1), stack));
        return stack.toArray();
    }

    private static Object decode(char kind, String text, ArrayList<Object> stack) {
        switch (kind) {
            case 's': return Symbol.of(text);
            case '"': return Text.of(text);
            case 'c': return Char.of(Text.of(text).codes[0]);
            case 'b': return Constant.of(text.equals("t"));
            case 'n': return NumberText.parse(text.substring(2), Integer.parseInt(text.substring(0, 2)));
            default: // So many elements: of a list, of one whose last is its tail, or of a vector.
                int count = Integer.parseInt(text);
                Object list = kind == '.' ? stack.remove(stack.size() - 1) : Constant.NIL;
                for (int i = kind == '.' ? 1 : 0; i < count; i++) list = new Pair(stack.remove(stack.size() - 1), list);
                return kind == '#' ? Vectors.listToVector(list) : list;
        }
    }
}
