import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Strings and recursion: parses a JSON document into maps and lists, and prints it again. */
public class Json extends Benchmark {
    static final class Parser {
        private final String text;
        private int position;

        Parser(String text) {
            this.text = text;
        }

        Object value() {
            if (accept('{')) {
                return object();
            }
            if (accept('[')) {
                return array();
            }
            if (text.charAt(position) == '"') {
                return string();
            }
            int start = position;
            while (",]}".indexOf(text.charAt(position)) < 0) {
                position++;
            }
            String word = text.substring(start, position);
            return switch (word) {
                case "true" -> Boolean.TRUE;
                case "false" -> Boolean.FALSE;
                case "null" -> null;
                default -> Integer.valueOf(word);
            };
        }

        private Map<String, Object> object() {
            Map<String, Object> members = new LinkedHashMap<>();
            while (!accept('}')) {
                String name = string();
                check(accept(':'), "expected a colon");
                members.put(name, value());
                accept(',');
            }
            return members;
        }

        private List<Object> array() {
            List<Object> elements = new ArrayList<>();
            while (!accept(']')) {
                elements.add(value());
                accept(',');
            }
            return elements;
        }

        private String string() {
            check(accept('"'), "expected a string");
            StringBuilder builder = new StringBuilder();
            while (!accept('"')) {
                accept('\\');
                builder.append(text.charAt(position++));
            }
            return builder.toString();
        }

        private boolean accept(char expected) {
            if (text.charAt(position) != expected) {
                return false;
            }
            position++;
            return true;
        }
    }

    private final String document;

    Json() {
        super(5, 130_372);
        Rng rng = new Rng(12);
        List<String> items = new ArrayList<>();
        for (int i = 0; i < 1_200; i++) {
            items.add("{\"id\":" + i + ",\"name\":\"part \\\"" + rng.nextInt(100_000) + "\\\"\",\"stocked\":"
                    + (rng.nextInt(3) > 0) + ",\"size\":[" + rng.nextInt(500) + "," + -rng.nextInt(500)
                    + "],\"maker\":{\"city\":\"Town " + rng.nextInt(50) + "\",\"parent\":null}}");
        }
        document = "[" + String.join(",", items) + "]";
    }

    private static void print(Object value, StringBuilder out) {
        String separator = "";
        if (value instanceof Map<?, ?> members) {
            out.append('{');
            for (Map.Entry<?, ?> member : members.entrySet()) {
                print(member.getKey(), out.append(separator));
                print(member.getValue(), out.append(':'));
                separator = ",";
            }
            out.append('}');
        } else if (value instanceof List<?> elements) {
            out.append('[');
            for (Object element : elements) {
                print(element, out.append(separator));
                separator = ",";
            }
            out.append(']');
        } else if (value instanceof String string) {
            out.append('"').append(string.replace("\"", "\\\"")).append('"');
        } else {
            out.append(value);
        }
    }

    @Override
    long round() {
        StringBuilder out = new StringBuilder();
        print(new Parser(document).value(), out);
        String printed = out.toString();
        check(printed.equals(document), "the document changed");
        return printed.length();
    }

    public static void main(String[] args) {
        new Json().measure(args);
    }
}
