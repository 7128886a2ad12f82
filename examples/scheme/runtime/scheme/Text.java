package scheme;

/** A string of Scheme's, which can be changed, and has one element for each character of Unicode. */
public final class Text {
    final int[] codes;

    Text(int[] codes) { this.codes = codes; }

    static Text of(String string) {
        int[] codes = new int[string.length()];
        int count = 0;
        for (int i = 0; i < string.length(); i++) {
            char unit = string.charAt(i);
            codes[count++] = unit >> 10 == 0xD800 >> 10 ? 0x10000 + ((unit & 0x3FF) << 10 | string.charAt(++i) & 0x3FF) : unit;
        }
        return new Text(codes).slice(0, count);
    }

    static StringBuilder append(StringBuilder out, int code) {
        if (code < 0x10000) return out.append((char) code);
        return out.append((char) (0xD7C0 + (code >> 10))).append((char) (0xDC00 + (code & 0x3FF)));
    }

    Text slice(int start, int end) {
        int[] part = new int[end - start];
        System.arraycopy(codes, start, part, 0, part.length);
        return new Text(part);
    }

    int compareTo(Text other) {
        for (int i = 0; i < codes.length && i < other.codes.length; i++)
            if (codes[i] != other.codes[i]) return codes[i] - other.codes[i];
        return codes.length - other.codes.length;
    }

    @Override public String toString() {
        StringBuilder out = new StringBuilder();
        for (int code : codes) append(out, code);
        return out.toString();
    }
}
