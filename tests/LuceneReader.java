import java.nio.file.*;
import java.util.*;
import org.apache.lucene.analysis.*;
import org.apache.lucene.analysis.core.KeywordAnalyzer;
import org.apache.lucene.analysis.core.KeywordTokenizer;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.analysis.synonym.*;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.queryparser.classic.QueryParser;

/** Arguments: files of synonyms, of names and of queries. Prints each name's synonyms, then each query as parsed. */
public class LuceneReader {
    public static void main(String[] files) throws Exception {
        load(files[0], new StandardAnalyzer());
        SynonymMap synonyms = load(files[0], new KeywordAnalyzer());
        for (String name : Files.readAllLines(Path.of(files[1]))) {
            Tokenizer whole = new KeywordTokenizer();
            whole.setReader(new java.io.StringReader(name));
            try (TokenStream stream = new SynonymGraphFilter(whole, synonyms, false)) {
                CharTermAttribute term = stream.addAttribute(CharTermAttribute.class);
                List<String> terms = new ArrayList<>();
                for (stream.reset(); stream.incrementToken(); ) terms.add(term.toString());
                System.out.println(String.join("\t", terms));
            }
        }
        for (String query : Files.readAllLines(Path.of(files[2])))
            System.out.println(new QueryParser("text", new KeywordAnalyzer()).parse(query));
    }

    static SynonymMap load(String file, Analyzer analyzer) throws Exception {
        SolrSynonymParser parser = new SolrSynonymParser(true, true, analyzer);
        parser.parse(Files.newBufferedReader(Path.of(file)));
        return parser.build();
    }
}
