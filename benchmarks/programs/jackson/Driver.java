import com.fasterxml.jackson.databind.*;
import java.util.*;

/** Writes invoices as JSON, and reads them back as objects and as trees. */
public class Driver {
    public enum Status { OPEN, PAID, DISPUTED }

    public static class Line {
        public String product;
        public int quantity;
        public double price;
    }

    public static class Invoice {
        public long number;
        public String customer;
        public Status status;
        public List<Line> lines = new ArrayList<>();
        public Map<String, Object> notes = new TreeMap<>();
    }

    static Invoice invoice(Random random) {
        Invoice invoice = new Invoice();
        invoice.number = random.nextLong() >>> 16;
        invoice.customer = "Kunde \"" + Integer.toString(random.nextInt(1 << 30), 36) + "\" \u00e4";
        invoice.status = Status.values()[random.nextInt(3)];
        for (int i = random.nextInt(9); i >= 0; i--) {
            Line line = new Line();
            line.product = "item-" + random.nextInt(500);
            line.quantity = random.nextInt(40);
            line.price = random.nextInt(40_000) / 4.0;
            invoice.lines.add(line);
            invoice.notes.put("note" + random.nextInt(6), i % 2 == 0 ? List.of(i, true) : line.product);
        }
        return invoice;
    }

    public static void main(String[] args) throws Exception {
        Random random = new Random(Long.getLong("seed", 1));
        ObjectMapper mapper = new ObjectMapper();
        long bytes = 0, items = 0, found = 0;
        for (int batch = 0; batch < 400; batch++) {
            Invoice[] invoices = new Invoice[200];
            Arrays.setAll(invoices, i -> invoice(random));
            byte[] json = mapper.writeValueAsBytes(invoices);
            bytes += json.length;
            for (Invoice invoice : mapper.readValue(json, Invoice[].class))
                for (Line line : invoice.lines) items += line.quantity;
            JsonNode tree = mapper.readTree(json);
            found += tree.findValues("note3").size() + mapper.writerWithDefaultPrettyPrinter().writeValueAsString(tree).length();
        }
        System.out.println(bytes + " bytes, " + items + " items, " + found);
    }
}
