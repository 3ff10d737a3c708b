package dev.hustings.graphfiles;

import dev.hustings.input.BadInputException;
import dev.hustings.input.Text;
import dev.hustings.topology.GraphBuilder;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Reads a list of edges, one a line, in the first two columns or in those that a header calls source and target. JGraphT's
 * CSV importer is not used: it takes one fixed separator, and has no comments or header.
 */
final class EdgeList {
    private static final String SUFFIX = "(?:[ _.-]?(?:node|vertex))?(?:[ _.-]?(?:id|name))?\"?";
    private static final String NODE = "(?:node|vertex|id|end|endpoint)[ _.-]?";
    private static final Pattern SOURCE = Pattern.compile("(?i)\"?\\s*(?:source|src|from|" + NODE + "[1a])" + SUFFIX);
    private static final Pattern TARGET =
            Pattern.compile("(?i)\"?\\s*(?:target|dst|dest|destination|to|" + NODE + "[2b])" + SUFFIX);
    private static final Pattern NUMBER = Pattern.compile("\"?[-+]?[\\d.]*\\d(?:[eE][-+]?\\d+)?\"?");
    private static final Pattern LINE = Pattern.compile("[^\\n]++");
    private static final int LONGEST_LINE = 100_000;

    /** How far down a header is looked for, below a title. */
    private static final int TOP_ROWS = 10;

    private static final String ONE_LINK_A_LINE =
            "write one link a line, put ids with spaces in double quotes, or name all columns in a header such as source,target,weight";

    private static final String LINK_OR_NOT =
            "if it is a link, begin the file with a header such as source,target, and otherwise put # before it";

    private final Source source;
    private final Spellings spellings = new Spellings();
    /** Words in unnamed columns, with where each first stands. */
    private final Map<String, Integer> remarks = new LinkedHashMap<>();

    private int from = 0;
    private int to = 1;

    EdgeList(Source source) {
        this.source = source;
    }

    void readInto(GraphBuilder graph) {
        List<Row> top = rows().limit(TOP_ROWS).toList();
        if (top.isEmpty()) {
            return;
        }
        Optional<Row> header = top.stream().filter(this::isHeader).findFirst();
        if (header.isPresent()) {
            readBelow(header.get(), top.subList(0, top.indexOf(header.get())), graph);
        } else {
            readFirstTwoColumns(top.stream().map(row -> row.within(2)).toList(), graph);
        }
        remarks.forEach((word, offset) -> {
            if (spellings.isNode(word)) {
                throw furtherNode(word).at(source.file() + ":" + source.lineAt(offset));
            }
        });
    }

    private void readFirstTwoColumns(List<Row> top, GraphBuilder graph) {
        Row first = top.get(0);
        boolean heading = top.size() > 1 && standsApart(first);
        if (heading
                && !(isHeadingOfNumbers(first)
                        && first.fields().size() >= top.get(1).fields().size())) {
            throw source.refusalAt(
                    first.offset(),
                    "cannot tell whether " + Text.quoted(String.join(" ", first.fields())) + " is a link or a heading; "
                            + LINK_OR_NOT);
        }
        if (top.size() > 2 && top.stream().allMatch(EdgeList::isRowOfAMatrix)) {
            throw source.refusalAt(first.offset(), "this looks like an adjacency matrix; list one link a line");
        }
        if (countsTheRest(first)) {
            throw source.refusalAt(
                    first.offset(),
                    "cannot tell whether " + Text.quoted(String.join(" ", first.fields()))
                            + " is a link or the numbers of nodes and links; " + LINK_OR_NOT);
        }
        int columns = first.fields().size();
        rows().skip(heading ? 1 : 0)
                .map(row -> row.within(2))
                .forEach(row -> source.at(row.offset(), () -> {
                    if (!heading || row.fields().size() > columns) {
                        requireNoFurtherNodes(row, columns);
                    }
                    link(row, graph);
                }));
    }

    private void readBelow(Row header, List<Row> above, GraphBuilder graph) {
        for (Row title : above) {
            if (title.separator() == header.separator()
                    && title.fields().size() == header.fields().size()) {
                throw source.refusalAt(
                        title.offset(), "this line is above the header; move it down, or put # before it");
            }
        }
        from = column(SOURCE, header);
        to = column(TARGET, header);
        rows().skip(above.size() + 1L)
                .map(row -> row.within(header.fields().size()))
                .filter(row -> !row.fields().equals(header.fields()))
                .forEach(row -> source.at(row.offset(), () -> {
                    if (row.fields().size() > header.fields().size()) {
                        requireNoFurtherNodes(row, header.fields().size());
                    }
                    link(row, graph);
                }));
    }

    private void link(Row row, GraphBuilder graph) {
        if (row.fields().size() <= Math.max(from, to)) {
            throw new BadInputException(
                    "a link needs two nodes, but this line has only " + Text.quoted(String.join(" ", row.fields())));
        }
        graph.link(spellings.id(row, from), spellings.id(row, to));
    }

    /**
     * Unnamed columns may be weights or remarks. They may also be more neighbours, or the rest of an id with spaces, so
     * only those that cannot be either are passed over.
     */
    private void requireNoFurtherNodes(Row row, int usualColumns) {
        int columns = row.fields().size();
        List<String> further = row.fields().subList(Math.min(2, columns), columns);
        if (columns >= 2 && columns != usualColumns && further.stream().noneMatch(field -> field.contains("."))) {
            throw new BadInputException(
                    "this line has " + columns + " fields, but the first has " + usualColumns + "; " + ONE_LINK_A_LINE);
        }
        for (String field : further) {
            if (!field.isEmpty() && !NUMBER.matcher(field.replace(',', '.')).matches()) {
                if (row.separator() == ' ') {
                    throw furtherNode(field);
                }
                remarks.putIfAbsent(field, row.offset());
            }
        }
    }

    private static BadInputException furtherNode(String field) {
        return new BadInputException("cannot tell whether " + Text.quoted(field)
                + ", after the first two fields, is a node; " + ONE_LINK_A_LINE);
    }

    /** Whether the row is words that no other row repeats or resembles, as a header's are. A link could be that too. */
    private boolean standsApart(Row first) {
        if (first.fields().size() < 2 || first.fields().stream().limit(2).anyMatch(NUMBER.asMatchPredicate())) {
            return false;
        }
        Set<String> words = Set.copyOf(
                first.fields().subList(0, 2).stream().map(EdgeList::bare).toList());
        boolean couldBeNodes = !words.equals(Set.of("u", "v"))
                && laterNodes()
                        .map(EdgeList::form)
                        .anyMatch(form ->
                                words.stream().allMatch(word -> form(word).equals(form)));
        return !couldBeNodes && laterNodes().noneMatch(words::contains);
    }

    /** What ids of one series share, such as r1 and r27, or a and b. */
    private static String form(String id) {
        return id.matches("\\p{L}") ? "a" : id.replaceAll("\\d+", "0");
    }

    /** Words over columns of numbers are a header, but one that begins with an index does not say where the nodes are. */
    private boolean isHeadingOfNumbers(Row first) {
        return !bare(first.fields().get(0)).matches("(?i)|id|index|edge|link")
                && laterNodes().allMatch(NUMBER.asMatchPredicate());
    }

    /** Whether the row could give the numbers of nodes, some of which may have no link, and of the links below it. */
    private boolean countsTheRest(Row first) {
        List<String> counts = first.fields();
        if (counts.size() != 2 || !counts.stream().allMatch(count -> count.matches("[1-9]\\d{0,8}"))) {
            return false;
        }
        long links = Long.parseLong(counts.get(1));
        return rows().skip(1).limit(links + 1).count() == links
                && laterNodes().distinct().count() <= Long.parseLong(counts.get(0));
    }

    private static boolean isRowOfAMatrix(Row row) {
        return row.fields().size() > 2 && Set.of("0", "1").containsAll(row.fields());
    }

    /** Nodes may well be called src and dst, but then other links name one of them too. */
    private boolean isHeader(Row row) {
        if (column(SOURCE, row) < 0 || column(TARGET, row) < 0) {
            return false;
        }
        Set<String> titles =
                Set.of(row.fields().get(column(SOURCE, row)), row.fields().get(column(TARGET, row)));
        return rows().map(Row::fields)
                .allMatch(other -> other.equals(row.fields())
                        || Collections.disjoint(titles, other.subList(0, Math.min(2, other.size()))));
    }

    private static int column(Pattern title, Row row) {
        return IntStream.range(0, row.fields().size())
                .filter(at -> title.matcher(row.fields().get(at)).matches())
                .findFirst()
                .orElse(-1);
    }

    private static String bare(String field) {
        return field.replace("\"", "").strip();
    }

    private Stream<String> laterNodes() {
        return rows().skip(1)
                .flatMap(row -> row.within(2).fields().stream().limit(2))
                .map(EdgeList::bare);
    }

    private Row row(MatchResult line) {
        if (line.end() - line.start() > LONGEST_LINE) {
            throw source.refusalAt(
                    line.start(),
                    "a line of an edge list may have " + Text.counted(LONGEST_LINE, "character")
                            + "; write one link a line");
        }
        return Row.of(line.start(), line.group());
    }

    private Stream<Row> rows() {
        return LINE.matcher(source.text())
                .results()
                .map(this::row)
                .filter(row -> !row.fields().isEmpty());
    }
}
