package scheme;

/** Writes values as text, and holds standard output until there is enough of it. */
public final class Printer {
    private static final int BUFFER = 8192;
    private static final int LONGEST_SUMMARY = 200;
    private static final String NAMED = "\0\7\b\t\n\r\33 \177";
    private static final String[] NAMES = {"null", "alarm", "backspace", "tab", "newline", "return", "escape", "space", "delete"};

    private static StringBuilder pending = new StringBuilder();

    private final StringBuilder out;
    private final boolean quotes;
    private final int limit;

    private Printer(StringBuilder out, boolean quotes, int limit) {
        this.out = out;
        this.quotes = quotes;
        this.limit = limit;
    }

    public static void display(Object value) { output(value, false); }
    public static void write(Object value) { output(value, true); }
    public static void writeString(Object text) { display(Check.text(text)); }
    public static void writeChar(Object character) { display(Check.character(character)); }
    public static void newline() { display(Char.of('\n')); }

    public static void flushOutputPort() {
        if (pending.length() == 0) return;
        System.out.print(pending.toString());
        pending = new StringBuilder();
    }

    /** For the prompt. */
    public static void show(Object result) {
        if (result == Constant.UNSPECIFIED) return;
        write(result);
        newline();
    }

    /** For a message. It ends even on a list that does not. */
    static String summarize(Object value) {
        StringBuilder text = new StringBuilder();
        new Printer(text, true, LONGEST_SUMMARY).print(value);
        return text.length() < LONGEST_SUMMARY ? text.toString() : text.toString().substring(0, LONGEST_SUMMARY) + "...";
    }

    private static void output(Object value, boolean quotes) {
        new Printer(pending, quotes, Integer.MAX_VALUE).print(value);
        if (pending.length() >= BUFFER) flushOutputPort();
    }

    private void print(Object value) {
        if (value instanceof Pair) printList(value);
        else if (value instanceof Text) printText((Text) value);
        else if (value instanceof Char) printChar(((Char) value).code);
        else if (value instanceof Symbol) out.append(((Symbol) value).name);
        else if (value instanceof Constant) out.append(((Constant) value).text);
        else if (value instanceof Procedure) out.append("#<procedure ").append(((Procedure) value).name()).append('>');
        else if (value instanceof Table) out.append("#<hashtable>");
        else if (value instanceof Control.Values) printSequence("", ((Control.Values) value).all, "");
        else if (value instanceof Object[]) printSequence("#(", (Object[]) value, ")");
        else out.append(NumberText.format(value));
    }

    private void printSequence(String opening, Object[] elements, String closing) {
        out.append(opening);
        for (int i = 0; i < elements.length && out.length() < limit; i++) {
            if (i > 0) out.append(' ');
            print(elements[i]);
        }
        out.append(closing);
    }

    private void printList(Object list) {
        for (char before = '('; list instanceof Pair; list = ((Pair) list).cdr, before = ' ') {
            if (out.append(before).length() >= limit) return;
            print(((Pair) list).car);
        }
        if (list != Constant.NIL) {
            out.append(" . ");
            print(list);
        }
        out.append(')');
    }

    private void printText(Text text) {
        if (quotes) out.append('"');
        for (int code : text.codes) {
            int escape = quotes ? "\"\\\n\t\r".indexOf(code) : -1;
            if (escape < 0) Text.append(out, code);
            else out.append('\\').append("\"\\ntr".charAt(escape));
        }
        if (quotes) out.append('"');
    }

    private void printChar(int code) {
        if (quotes) out.append("#\\");
        if (quotes && NAMED.indexOf(code) >= 0) out.append(NAMES[NAMED.indexOf(code)]);
        else Text.append(out, code);
    }
}
