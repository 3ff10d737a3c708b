package dev.hustings.graphfiles;

import static java.util.stream.Collectors.joining;

import dev.hustings.engine.HeapRoom;
import dev.hustings.input.BadInputException;
import dev.hustings.input.Text;
import dev.hustings.topology.GraphBuilder;
import java.io.StringReader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.text.StringEscapeUtils;
import org.jgrapht.nio.ImportException;
import org.jgrapht.nio.dot.DOTEventDrivenImporter;

/**
 * Reads DOT with JGraphT. That leaves a node out of a subgraph if it has met it before, and so loses edges of
 * {@code a -- {b c}}. It is therefore given the text with each identifier replaced by its offset: every mention is then
 * new to it, and leads back to its identifier and its line.
 */
final class DotFile {
    private static final String STRING = "\"(?:[^\"\\\\]++|\\\\(?s:.))*+\"";
    private static final String HTML = "<(?:[^<>]++|<[^<>]*+>)*+>";
    private static final String IDENTIFIER =
            STRING + "(?:\\s*+\\+\\s*+" + STRING + ")*+|" + HTML + "|(?<![\\w.-])-[\\d.]++|[\\w.\\P{ASCII}]++";
    private static final Pattern PIECE =
            Pattern.compile("(//.*+|#.*+|/\\*(?s:.*?)\\*/)|(--|->|[{}])|" + IDENTIFIER, Pattern.UNIX_LINES);
    private static final Pattern KEYWORD = Pattern.compile("(?i)strict|(di|sub)?graph|node|edge");
    private static final Pattern QUOTED = Pattern.compile(STRING);
    /** Graphviz allows commas in a plain set of nodes, and JGraphT does not. */
    private static final Pattern SET_OF_NODES = Pattern.compile("\\{[\\s\\d,]*+}");

    /** JGraphT holds a parse tree of the whole file. */
    private static final int HEAP_BYTES_A_WORD = 330;

    private final Source source;
    private final GraphBuilder graph;
    private final Matcher identifier;
    private int lastMention;

    DotFile(Source source, GraphBuilder graph) {
        this.source = source;
        this.graph = graph;
        this.identifier = Pattern.compile(IDENTIFIER).matcher(source.text());
    }

    void read() {
        var importer = new DOTEventDrivenImporter();
        importer.addVertexConsumer(node -> {
            lastMention = Integer.parseInt(node);
            source.at(lastMention, () -> graph.node(identifierAt(node)));
        });
        importer.addVertexAttributeConsumer((attribute, value) -> {
            // An attribute that stands before its node is a default for all nodes, which tells none apart.
            boolean own = Integer.parseInt(attribute.getSecond()) > Integer.parseInt(attribute.getFirst());
            if (own && value != null && identifierAt(attribute.getSecond()).equals("label")) {
                String id = identifierAt(attribute.getFirst());
                graph.node(
                        id,
                        identifierAt(value.getValue())
                                .replaceAll("\\\\[nlr]", " ")
                                .replace("\\N", id));
            }
        });
        importer.addEdgeConsumer(edge -> source.at(
                lastMention, () -> graph.link(identifierAt(edge.getFirst()), identifierAt(edge.getSecond()))));
        String rewritten =
                SET_OF_NODES.matcher(rewrite()).replaceAll(set -> set.group().replace(',', ' '));
        try {
            importer.importInput(new StringReader(rewritten));
        } catch (RuntimeException e) {
            if (e.getCause() instanceof BadInputException refusal) {
                throw refusal;
            }
            // While it unwinds from some syntax errors, JGraphT throws others, which name no line.
            throw source.syntaxError(Format.DOT, e, e instanceof ImportException ? 0 : lastMention);
        }
    }

    private StringBuilder rewrite() {
        String text = source.text();
        var rewritten = new StringBuilder();
        Deque<Integer> openBraces = new ArrayDeque<>();
        boolean closed = false;
        int copied = 0;
        long words = 0;
        for (Matcher piece = PIECE.matcher(text); piece.find(); copied = piece.end()) {
            rewritten.append(text, copied, piece.start()).append(' ');
            String word = piece.group();
            if (piece.start(1) < 0) {
                if (closed || (word.equals("}") && openBraces.poll() == null)) {
                    throw source.refusalAt(
                            piece.start(),
                            KEYWORD.matcher(word).matches()
                                    ? Source.SECOND_GRAPH
                                    : Text.quoted(word) + " is outside the graph's { }");
                }
                if (++words > HeapRoom.howMany(HEAP_BYTES_A_WORD)) {
                    throw HeapRoom.refusal("DOT of over " + Text.counted(words, "word") + " (an edge list needs less)")
                            .at(source.file());
                }
                if (word.equals("{")) {
                    openBraces.push(piece.start());
                }
                if (openBraces.size() > Source.DEEPEST) {
                    throw source.refusalAt(piece.start(), Source.TOO_DEEP);
                }
                closed = word.equals("}") && openBraces.isEmpty();
                rewritten
                        .append(piece.start(2) >= 0 || KEYWORD.matcher(word).matches() ? word : piece.start())
                        .append(' ');
            }
            source.copyLineEnds(piece.start(), piece.end(), rewritten);
        }
        if (!openBraces.isEmpty()) {
            throw source.refusalAt(
                    openBraces.element(), "this { is never closed; is the file cut short, or a } missing?");
        }
        return rewritten.append(text, copied, text.length());
    }

    private String identifierAt(String offset) {
        String written = identifier.find(Integer.parseInt(offset)) ? identifier.group() : "";
        if (written.startsWith("<")) {
            return StringEscapeUtils.unescapeHtml4(written.substring(1, written.length() - 1)
                    .replaceAll("(?:<[^>]*+>|\\s)++", " ")
                    .strip());
        }
        if (!written.startsWith("\"")) {
            return written;
        }
        return QUOTED.matcher(written)
                .results()
                .map(part -> part.group().substring(1, part.group().length() - 1))
                .collect(joining())
                .replace("\\\n", "")
                .replace("\\\"", "\"");
    }
}
