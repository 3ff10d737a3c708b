package dev.hustings.sweep;

import dev.hustings.files.UserFiles;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;

/** Writes rows as CSV. Each reaches the file at once, so it outlasts even a process that is killed. */
public final class RowWriter implements AutoCloseable {
    /** A spreadsheet would take a cell that starts like this for a formula. */
    private static final Pattern FORMULA = Pattern.compile("[\\t\\r\\n]|\\s*[=+\\-@]");

    private final Path file;
    private final long seed;
    private final List<String> measures;
    private final CSVPrinter printer;

    /** Replaces the file, and writes its heading. */
    public RowWriter(Path file, long seed, List<Measure> measures) {
        this.file = file;
        this.seed = seed;
        this.measures = measures.stream().map(Measure::name).toList();
        try {
            printer = new CSVPrinter(Files.newBufferedWriter(file), CSVFormat.RFC4180);
        } catch (IOException e) {
            throw UserFiles.refusal(file, e);
        }
        List<Object> headings =
                new ArrayList<>(List.of("series", "topology", "processors", "deadLinks", "samples", "failed"));
        for (String measure : this.measures) {
            Stream.of("Mean", "Deviation", "Min", "Max").forEach(figure -> headings.add(text(measure + figure)));
        }
        headings.addAll(List.of("seed", "version"));
        print(headings);
    }

    public void write(Row row) {
        List<Object> cells = new ArrayList<>(List.of(
                text(row.series()),
                text(row.topology()),
                row.processors(),
                row.deadLinks(),
                row.samples(),
                row.failed()));
        for (String measure : measures) {
            Spread spread = row.measures().get(measure);
            cells.addAll(
                    spread == null
                            ? Collections.nCopies(4, "")
                            : DoubleStream.of(spread.mean(), spread.deviation(), spread.min(), spread.max())
                                    .mapToObj(RowWriter::number)
                                    .toList());
        }
        cells.addAll(List.of(seed, SweepReport.VERSION));
        print(cells);
    }

    @Override
    public void close() {
        try {
            printer.close();
        } catch (IOException e) {
            throw UserFiles.refusal(file, e);
        }
    }

    private void print(List<Object> cells) {
        try {
            printer.printRecord(cells);
            printer.flush();
        } catch (IOException e) {
            throw UserFiles.refusal(file, e);
        }
    }

    private static String text(String words) {
        return FORMULA.matcher(words).lookingAt() ? "'" + words : words;
    }

    private static String number(double value) {
        return Double.isFinite(value)
                ? BigDecimal.valueOf(value).stripTrailingZeros().toPlainString()
                : "";
    }
}
