package scheme;

import hunch.Speculation.ForceInline;

/** Strings, characters and symbols. Letters have a case, and count as letters, only within ASCII. */
public final class Strings {
    private static int uniqueSymbols;

    private Strings() {}

    public static Object string(Object[] characters) { return listToString(Lists.list(characters)); }
    public static Object makeString(Object size) { return makeString(size, Char.of(' ')); }
    public static Object stringLength(Object text) { return new Fixnum(codesOf(text).length); }
    public static Object stringRef(Object text, Object index) { return Char.of(codesOf(text)[Check.index(index, codesOf(text).length)]); }
    public static Object stringCopy(Object text) { return new Text(codesOf(text).clone()); }
    public static Object stringToSymbol(Object text) { return Symbol.of(Check.text(text).toString()); }
    public static Object symbolToString(Object symbol) { return Text.of(Check.symbol(symbol).name); }
    public static Object gensym() { return new Symbol("g" + uniqueSymbols++); }

    public static void stringSet(Object text, Object index, Object character) {
        codesOf(text)[Check.index(index, codesOf(text).length)] = codeOf(character);
    }

    public static Object makeString(Object size, Object fill) {
        int[] codes = new int[Check.size(size)];
        for (int i = 0; i < codes.length; i++) codes[i] = codeOf(fill);
        return new Text(codes);
    }

    public static Object substring(Object text, Object start, Object end) {
        int limit = Check.index(end, codesOf(text).length + 1L);
        return Check.text(text).slice(Check.index(start, limit + 1L), limit);
    }

    public static Object stringAppend(Object[] texts) {
        long length = 0;
        for (Object text : texts) length += codesOf(text).length;
        int[] codes = new int[Check.size(new Fixnum(length))];
        int at = 0;
        for (Object text : texts) {
            System.arraycopy(codesOf(text), 0, codes, at, codesOf(text).length);
            at += codesOf(text).length;
        }
        return new Text(codes);
    }

    public static Object stringToList(Object text) {
        Object list = Constant.NIL;
        for (int i = codesOf(text).length - 1; i >= 0; i--) list = new Pair(Char.of(codesOf(text)[i]), list);
        return list;
    }

    public static Object listToString(Object list) {
        int[] codes = new int[Lists.count(list)];
        for (int i = 0; i < codes.length; i++, list = Lists.cdr(list)) codes[i] = codeOf(Lists.car(list));
        return new Text(codes);
    }

    public static boolean stringSame(Object a, Object b) { return Check.text(a).compareTo(Check.text(b)) == 0; }
    public static boolean stringLess(Object a, Object b) { return Check.text(a).compareTo(Check.text(b)) < 0; }
    public static boolean stringGreater(Object a, Object b) { return Check.text(a).compareTo(Check.text(b)) > 0; }
    public static boolean stringLessOrSame(Object a, Object b) { return Check.text(a).compareTo(Check.text(b)) <= 0; }
    public static boolean stringGreaterOrSame(Object a, Object b) { return Check.text(a).compareTo(Check.text(b)) >= 0; }

    public static boolean charSame(Object a, Object b) { return codeOf(a) - codeOf(b) == 0; }
    public static boolean charLess(Object a, Object b) { return codeOf(a) - codeOf(b) < 0; }
    public static boolean charGreater(Object a, Object b) { return codeOf(a) - codeOf(b) > 0; }
    public static boolean charLessOrSame(Object a, Object b) { return codeOf(a) - codeOf(b) <= 0; }
    public static boolean charGreaterOrSame(Object a, Object b) { return codeOf(a) - codeOf(b) >= 0; }

    public static Object charToInteger(Object a) { return new Fixnum(codeOf(a)); }
    public static Object charUpcase(Object a) { return isCharLowerCase(a) ? Char.of(codeOf(a) - 'a' + 'A') : a; }
    public static Object charDowncase(Object a) { return isCharUpperCase(a) ? Char.of(codeOf(a) - 'A' + 'a') : a; }
    public static boolean isCharUpperCase(Object a) { return codeOf(a) >= 'A' && codeOf(a) <= 'Z'; }
    public static boolean isCharLowerCase(Object a) { return codeOf(a) >= 'a' && codeOf(a) <= 'z'; }
    public static boolean isCharAlphabetic(Object a) { return isCharLowerCase(a) || isCharUpperCase(a); }
    public static boolean isCharNumeric(Object a) { return codeOf(a) >= '0' && codeOf(a) <= '9'; }
    public static boolean isCharWhitespace(Object a) { return codeOf(a) == ' ' || codeOf(a) >= '\t' && codeOf(a) <= '\r'; }

    public static Object integerToChar(Object number) {
        int code = Check.index(number, 0x110000);
        if (code >> 11 == 0xD800 >> 11) throw Failure.expected("the number of a character", number);
        return Char.of(code);
    }

    @ForceInline private static int[] codesOf(Object text) { return Check.text(text).codes; }
    @ForceInline private static int codeOf(Object character) { return Check.character(character).code; }
}
