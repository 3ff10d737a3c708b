package dev.hustings.papers;

import dev.hustings.input.Text;
import dev.hustings.sweep.Row;
import dev.hustings.sweep.SweepReport;
import dev.hustings.sweep.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A table with a line for each series and a column for each size.
 *
 * <p>Where a paper gives no figure, brackets hold that of a prototype: a separate, simpler simulation of the same rules,
 * which shares no code with Hustings.
 */
final class Grid {
    static final String BRACKETS = " (in brackets, the prototype's)";
    private static final String NONE = "-";

    private Grid() {}

    /** {@code prototype} gives a series its figures, one for each size in order, with spaces between and "-" for none. */
    static Table of(SweepReport report, Function<Row, String> figure, Map<String, String> prototype) {
        List<Integer> sizes =
                report.rows().stream().map(Row::processors).distinct().sorted().toList();
        var table =
                new Table(Stream.concat(Stream.of("series"), sizes.stream().map(size -> "n = " + Text.grouped(size)))
                        .toList());
        report.bySeries().forEach((series, rows) -> {
            List<String> beside = Text.items(prototype.getOrDefault(series, ""));
            List<String> cells = new ArrayList<>(Collections.nCopies(sizes.size(), NONE));
            for (Row row : rows) {
                int column = sizes.indexOf(row.processors());
                cells.set(column, beside(figure.apply(row), column < beside.size() ? beside.get(column) : NONE));
            }
            cells.add(0, series);
            table.add(cells);
        });
        return table;
    }

    static String beside(String ours, String prototype) {
        return prototype.equals(NONE) ? ours : ours + " (" + prototype + ")";
    }
}
