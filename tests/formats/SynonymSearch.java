import java.nio.file.Files;
import java.nio.file.Path;
import java.util.TreeSet;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.custom.CustomAnalyzer;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.util.QueryBuilder;

/**
 * Searches with the analysers of docs/exports.md. Takes a folder and a tokenizer; reads the folder's synonyms.txt,
 * documents.txt and queries.txt; prints the numbers of the documents that each query finds.
 */
public class SynonymSearch {
  public static void main(String[] arguments) throws Exception {
    Path folder = Path.of(arguments[0]);
    String tokenizer = arguments[1];
    Analyzer indexing = CustomAnalyzer.builder().withTokenizer(tokenizer).addTokenFilter("lowercase").build();
    String factory = tokenizer.equals("korean")
        ? "org.apache.lucene.analysis.ko.KoreanTokenizerFactory"
        : "org.apache.lucene.analysis.standard.StandardTokenizerFactory";
    Analyzer searching = CustomAnalyzer.builder(folder).withTokenizer(tokenizer).addTokenFilter("lowercase")
        .addTokenFilter("synonymGraph", "synonyms", "synonyms.txt", "ignoreCase", "true", "tokenizerFactory", factory)
        .build();

    var index = new ByteBuffersDirectory();
    try (var writer = new IndexWriter(index, new IndexWriterConfig(indexing))) {
      for (String text : Files.readAllLines(folder.resolve("documents.txt"))) {
        var document = new Document();
        document.add(new TextField("text", text, Field.Store.NO));
        writer.addDocument(document);
      }
    }
    var searcher = new IndexSearcher(DirectoryReader.open(index));
    var queries = new QueryBuilder(searching);
    queries.setAutoGenerateMultiTermSynonymsPhraseQuery(true);
    for (String text : Files.readAllLines(folder.resolve("queries.txt"))) {
      var found = new TreeSet<Integer>();
      for (var hit : searcher.search(queries.createBooleanQuery("text", text, BooleanClause.Occur.MUST), 100).scoreDocs) {
        found.add(hit.doc);
      }
      System.out.println(found);
    }
  }
}
