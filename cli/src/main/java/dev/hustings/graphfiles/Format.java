package dev.hustings.graphfiles;

import dev.hustings.topology.GraphBuilder;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The formats of topology files, and how each is recognised. */
enum Format {
    GRAPHML("GraphML", "graphml|xml", "\\s*+<[?!A-Za-z]"),
    GML(
            "GML",
            "gml",
            "(?:\\s++|#.*+|(?i:Creator|Version)\\s++(?:\"[^\"]*+\"|\\S++))*+(?i:graph)\\s*+\\[\\s*+(?!\\w+\\s*=)"),
    DOT(
            "DOT",
            "dot|gv",
            "(?i)(?:\\s++|#.*+|//.*+|/\\*(?s:.*?)\\*/)*+(?:strict\\s++)?(?:di)?graph\\b[^{\\n]*+\\s*+\\{(?!['}])"),
    EDGE_LIST("an edge list", ".*", "(?!)");

    private static final Pattern UNREAD = Pattern.compile("(?i)\\s*+(?:%%MatrixMarket|\\*Vertices|\\*Network|[{\\[])");

    private final String title;
    private final Pattern fileName;
    private final Pattern opening;

    Format(String title, String extensions, String opening) {
        this.title = title;
        this.fileName = Pattern.compile("(?is).*\\.(?:" + extensions + ")");
        this.opening = Pattern.compile(opening);
    }

    static Format of(Source source) {
        Format format = Stream.of(values())
                .filter(known -> known.opening.matcher(source.text()).lookingAt())
                .findFirst()
                .or(() -> Stream.of(values())
                        .filter(known -> known.fileName.matcher(source.file()).matches())
                        .findFirst())
                .orElse(EDGE_LIST);
        if (format == EDGE_LIST && UNREAD.matcher(source.text()).lookingAt()) {
            throw source.refusal(1, "this format is not read; export the graph as GraphML, GML, DOT or an edge list");
        }
        return format;
    }

    void read(Source source, GraphBuilder graph) {
        switch (this) {
            case GRAPHML -> GraphMlFile.read(source, graph);
            case GML -> new GmlFile(source, graph).read();
            case DOT -> new DotFile(source, graph).read();
            case EDGE_LIST -> new EdgeList(source).readInto(graph);
        }
    }

    @Override
    public String toString() {
        return title;
    }
}
