import java.util.*;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.document.*;
import org.apache.lucene.index.*;
import org.apache.lucene.queryparser.classic.QueryParser;
import org.apache.lucene.search.*;
import org.apache.lucene.store.*;

/** Indexes generated articles in memory, and runs queries of several kinds on them. */
public class Driver {
    static final Random RANDOM = new Random(Long.getLong("seed", 1));
    static final String[] WORDS = new String[8000];
    static final String[] ENDINGS = {"", "", "s", "ed", "ing", "ation"};

    static String word() { return WORDS[RANDOM.nextInt(1 + RANDOM.nextInt(1 + RANDOM.nextInt(WORDS.length)))]; }

    static String text(int words) {
        StringJoiner text = new StringJoiner(" ");
        for (int i = 0; i < words; i++) text.add(word() + ENDINGS[RANDOM.nextInt(ENDINGS.length)]);
        return text.toString();
    }

    static void index(Directory directory, Analyzer analyzer) throws Exception {
        IndexWriterConfig config = new IndexWriterConfig(analyzer).setMergeScheduler(new SerialMergeScheduler());
        try (IndexWriter writer = new IndexWriter(directory, config.setMaxBufferedDocs(1500))) {
            for (int i = 0; i < 6000; i++) {
                Document article = new Document();
                article.add(new TextField("title", text(5), Field.Store.YES));
                article.add(new TextField("body", text(40 + RANDOM.nextInt(120)), Field.Store.NO));
                article.add(new NumericDocValuesField("year", 1950 + RANDOM.nextInt(70)));
                writer.addDocument(article);
            }
            writer.forceMerge(1);
        }
    }

    static String query(int kind) {
        return switch (kind) {
            case 0 -> word() + " " + word() + " title:" + word();
            case 1 -> "+" + word() + " +" + word() + " -" + word();
            case 2 -> "\"" + word() + " " + word() + "\"~4";
            case 3 -> word().substring(0, 3) + "*";
            default -> word() + "~1";
        };
    }

    public static void main(String[] args) throws Exception {
        Arrays.setAll(WORDS, i -> {
            StringBuilder word = new StringBuilder();
            for (int n = 2 + RANDOM.nextInt(3); n > 0; n--)
                word.append("bdfgklmnprstv".charAt(RANDOM.nextInt(13))).append("aeiou".charAt(RANDOM.nextInt(5)));
            return word.toString();
        });
        Directory directory = new ByteBuffersDirectory();
        Analyzer analyzer = new EnglishAnalyzer();
        index(directory, analyzer);

        IndexSearcher searcher = new IndexSearcher(DirectoryReader.open(directory));
        QueryParser parser = new QueryParser("body", analyzer);
        Sort byYear = new Sort(new SortField("year", SortField.Type.LONG));
        for (int kind = 0; kind < 5; kind++) {
            long digest = 0;
            for (int i = 0; i < 200; i++) {
                Query query = parser.parse(query(kind));
                TopDocs best = i % 4 == 0 ? searcher.search(query, 5, byYear) : searcher.search(query, 5);
                for (ScoreDoc hit : best.scoreDocs) digest = digest * 31 + searcher.doc(hit.doc).get("title").hashCode();
            }
            System.out.println("queries of kind " + kind + ": " + digest);
        }
    }
}
