import java.io.*;
import java.util.Random;
import javax.xml.transform.stream.StreamSource;
import net.sf.saxon.s9api.*;

/** Turns generated orders into reports, with a stylesheet and with a query. */
public class Driver {
    static final String QUERY = """
        for $line in //line
        let $item := string($line/@item)
        group by $item
        let $sold := sum($line/xs:integer(@count))
        where $sold > 10
        order by $sold descending, $item
        return <item name="{$item}" sold="{$sold}" buyers="{count(distinct-values($line/../@customer))}"/>
        """;

    static String orders(Random random) {
        StringBuilder xml = new StringBuilder("<orders>");
        for (int i = 0; i < 4000; i++) {
            xml.append(String.format("<order id='%d' customer='c%d' date='20%02d-%02d-%02d'>", i, random.nextInt(300),
                    10 + random.nextInt(10), 1 + random.nextInt(12), 1 + random.nextInt(28)));
            for (int n = 1 + random.nextInt(5); n > 0; n--)
                xml.append("<line item='part-" + random.nextInt(500) + "' count='" + (1 + random.nextInt(9)) + "' price='"
                        + random.nextInt(200) + "." + random.nextInt(100) + "'/>");
            xml.append("<note>leave at door " + random.nextInt(90) + " &amp; ring twice</note></order>");
        }
        return xml.append("</orders>").toString();
    }

    public static void main(String[] args) throws SaxonApiException {
        Random random = new Random(Long.getLong("seed", 1));
        Processor processor = new Processor(false);
        XsltExecutable stylesheet = processor.newXsltCompiler().compile(new StreamSource(new File("report.xsl")));
        XQueryExecutable query = processor.newXQueryCompiler().compile(QUERY);
        for (int round = 0; round < 3; round++) {
            XdmNode orders = processor.newDocumentBuilder().build(new StreamSource(new StringReader(orders(random))));
            StringWriter page = new StringWriter(), items = new StringWriter();
            stylesheet.load30().applyTemplates(orders, processor.newSerializer(page));
            XQueryEvaluator evaluator = query.load();
            evaluator.setContextItem(orders);
            evaluator.run(processor.newSerializer(items));
            System.out.println("page " + page.toString().hashCode() + ", items " + items.toString().hashCode());
        }
    }
}
