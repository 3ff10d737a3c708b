package dev.hustings.sweep;

import static java.util.stream.Collectors.joining;

import dev.hustings.input.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Text in aligned columns: figures to the right, and words to the left. */
public final class Table {
    private static final String MISSING = "-";
    private static final Pattern FIGURE = Pattern.compile("[-\\d.,%±() ]+");

    private final List<List<String>> lines = new ArrayList<>();

    public Table(String... headings) {
        this(List.of(headings));
    }

    public Table(List<String> headings) {
        lines.add(new ArrayList<>(headings));
    }

    /** Such as "1,234.5", in every locale. */
    public static String decimal(double value, int places) {
        boolean roundsToZero = Math.abs(value) < 0.5 / Math.pow(10, places);
        return String.format(Locale.ROOT, "%,." + places + "f", roundsToZero ? 0 : value);
    }

    /** Adds a line. Cells that it lacks at the end are shown as missing. */
    public void add(List<?> cells) {
        List<String> line = new ArrayList<>();
        for (Object cell : cells) {
            line.add(
                    cell instanceof Integer || cell instanceof Long
                            ? Text.grouped(((Number) cell).longValue())
                            : Text.oneLine(cell.toString()));
        }
        line.addAll(Collections.nCopies(lines.get(0).size() - line.size(), MISSING));
        lines.add(line);
    }

    /** The headings, and then each line. */
    public List<List<String>> cells() {
        return lines.stream().map(List::copyOf).toList();
    }

    Table withoutZeroColumn(String heading) {
        int column = lines.get(0).indexOf(heading);
        if (body(column).allMatch("0"::equals)) {
            lines.forEach(line -> line.remove(column));
        }
        return this;
    }

    @Override
    public String toString() {
        List<String> formats =
                IntStream.range(0, lines.get(0).size()).mapToObj(this::format).toList();
        return lines.stream()
                .map(line -> String.format(Locale.ROOT, String.join("", formats), line.toArray())
                        .stripTrailing())
                .collect(joining("\n"));
    }

    private String format(int column) {
        int width =
                lines.stream().mapToInt(line -> line.get(column).length()).max().orElseThrow();
        return "  %" + (body(column).allMatch(FIGURE.asMatchPredicate()) ? "" : "-") + Math.max(1, width) + "s";
    }

    private Stream<String> body(int column) {
        return lines.stream().skip(1).map(line -> line.get(column));
    }
}
