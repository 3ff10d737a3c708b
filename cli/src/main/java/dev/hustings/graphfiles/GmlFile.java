package dev.hustings.graphfiles;

import dev.hustings.input.BadInputException;
import dev.hustings.topology.GraphBuilder;
import java.io.StringReader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.text.StringEscapeUtils;
import org.jgrapht.nio.AttributeType;
import org.jgrapht.nio.ImportException;
import org.jgrapht.nio.gml.GmlEventDrivenImporter;

/**
 * Reads GML with JGraphT. That takes only 32-bit ids, silently drops an edge that has any other, and knows no lines. So
 * it is given the text with each value replaced by its offset, from which both the value and its line are found again.
 */
final class GmlFile {
    private static final String VALUE = "\\[|\"(?:[^\"]++|(?<=\\\\)\"(?=[^\\n\"]*\"))*+\"|[^\\s\\[\\]\"#]++";
    private static final Pattern PIECE = Pattern.compile(
            "#.*+|]|(?<![\\w\\p{L}])([\\p{L}_][\\w\\p{L}]*+)(?:\\s++|#.*+)*+(" + VALUE + ")", Pattern.UNIX_LINES);
    private static final Set<String> KEYS = Set.of("id", "label", "source", "target");
    /** JGraphT holds a parse tree of all that it is given, so it is given about this many characters at a time. */
    private static final int BATCH = 1 << 16;

    private final Source source;
    private final GraphBuilder graph;
    private final Roster roster;
    private final Matcher value;
    private final GmlEventDrivenImporter importer = new GmlEventDrivenImporter();
    private final StringBuilder batch = new StringBuilder();
    private final Deque<Integer> openLists = new ArrayDeque<>();
    private int batchStart;
    private int graphs;
    private boolean inGraph;

    GmlFile(Source source, GraphBuilder graph) {
        this.source = source;
        this.graph = graph;
        this.roster = new Roster(source::refusalAt);
        this.value = Pattern.compile(VALUE).matcher(source.text());
    }

    void read() {
        importer.addVertexConsumer(at -> {
            String id = roster.node(valueAt(at), at);
            source.at(at, () -> graph.node(id));
        });
        importer.addVertexAttributeConsumer((attribute, label) -> {
            if (attribute.getSecond().equals("label") && label.getType() == AttributeType.INT) {
                graph.node(valueAt(attribute.getFirst()), valueAt(Integer.parseInt(label.getValue())));
            }
        });
        importer.addEdgeConsumer(edge -> {
            String one = roster.end("source", valueAt(edge.getFirst()), edge.getFirst());
            String other = roster.end("target", valueAt(edge.getSecond()), edge.getSecond());
            source.at(edge.getFirst(), () -> graph.link(one, other));
        });

        String text = source.text();
        int copied = 0;
        for (Matcher piece = PIECE.matcher(text); piece.find(); copied = piece.end()) {
            batch.append(text, copied, piece.start());
            rewrite(piece);
            source.copyLineEnds(piece.start(), piece.end(), batch);
        }
        batch.append(text, copied, text.length());
        if (!openLists.isEmpty()) {
            throw source.refusalAt(
                    openLists.element(), "this [ is never closed; is the file cut short, or a ] missing?");
        }
        importBatch();
        roster.requireAllDeclared();
    }

    private void rewrite(Matcher piece) {
        String key = piece.group(1);
        if (key != null && piece.group(2).equals("[")) {
            open(key.toLowerCase(Locale.ROOT), piece.start(2));
        } else if (key != null && KEYS.contains(key)) {
            batch.append(' ').append(key).append(' ').append(piece.start(2)).append(' ');
        } else if (piece.group().equals("]")) {
            close(piece.start());
        }
    }

    /** A node or an edge gets defaults that point at its bracket, so that one which lacks its own is noticed. */
    private void open(String key, int bracket) {
        if (openLists.isEmpty()) {
            inGraph = key.equals("graph");
            if (inGraph && graphs++ > 0) {
                throw source.refusalAt(bracket, Source.SECOND_GRAPH);
            }
        }
        if ((key.equals("node") || key.equals("edge")) && !(inGraph && openLists.size() == 1)) {
            throw source.refusalAt(
                    bracket, "this " + key + " is not directly inside graph [ ]; check the brackets before it");
        }
        if (openLists.size() == Source.DEEPEST) {
            throw source.refusalAt(bracket, Source.TOO_DEEP);
        }
        openLists.push(bracket);
        batch.append(
                switch (key) {
                    case "node" -> " node [ id " + bracket + " ";
                    case "edge" -> " edge [ source " + bracket + " target " + bracket + " ";
                    case "graph" -> " graph [ ";
                    default -> " other [ ";
                });
    }

    private void close(int bracket) {
        if (openLists.poll() == null) {
            throw source.refusalAt(bracket, "this ] closes nothing");
        }
        batch.append(']');
        if (inGraph && openLists.size() == 1 && batch.length() > BATCH) {
            batch.append(']');
            importBatch();
            batch.replace(0, batch.length(), "graph [");
            batchStart = bracket;
        }
    }

    private void importBatch() {
        try {
            importer.importInput(new StringReader(batch.toString()));
        } catch (ImportException e) {
            throw e.getCause() instanceof BadInputException refusal
                    ? refusal
                    : source.syntaxError(Format.GML, e, batchStart);
        }
    }

    /** The value that stands at this offset, which is empty if it is a default. */
    private String valueAt(int offset) {
        String written = value.find(offset) ? value.group() : "[";
        if (written.startsWith("\"")) {
            return StringEscapeUtils.unescapeHtml4(
                    written.substring(1, written.length() - 1).replace("\\\"", "\""));
        }
        return written.equals("[") ? "" : written;
    }
}
