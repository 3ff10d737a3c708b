package dev.hustings.sweep;

import dev.hustings.files.UserFiles;
import dev.hustings.input.BadInputException;
import dev.hustings.input.Text;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.font.FontRenderContext;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYSeries;
import org.knowm.xchart.style.Styler;
import org.knowm.xchart.style.XYStyler;
import org.knowm.xchart.style.markers.Marker;
import org.knowm.xchart.style.markers.SeriesMarkers;

/** Draws plots with XChart. It needs no display. */
final class Charts {
    private static final int WIDTH = 760;
    private static final int HEIGHT = 420;
    private static final int LONGEST_LABEL = 40;

    /** Okabe and Ito's colours, which colour-blind readers can tell apart. */
    private static final List<Integer> COLOURS =
            List.of(0x0072B2, 0xD55E00, 0x009E73, 0xCC79A7, 0xE69F00, 0x56B4E9, 0x000000);

    private Charts() {}

    static void requireFonts() {
        try {
            font(Font.PLAIN, 12).getStringBounds("n", new FontRenderContext(null, true, true));
        } catch (RuntimeException | LinkageError | InternalError e) {
            throw new BadInputException(
                    "this Java cannot draw text; install fontconfig and a font, or ask for no plot", e);
        }
    }

    static void write(Plot plot, Path file) {
        XYChart chart = chart(plot);
        var image = new BufferedImage(chart.getWidth(), chart.getHeight(), BufferedImage.TYPE_INT_RGB);
        Graphics2D pen = image.createGraphics();
        // Otherwise each point of a line moves to a whole pixel, and a smooth curve wobbles.
        pen.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
        chart.paint(pen, chart.getWidth(), chart.getHeight());
        pen.dispose();
        // ImageIO's own cache is a file, which it cannot open once a signal has begun to end the JVM.
        try (OutputStream bytes = Files.newOutputStream(file);
                var png = new MemoryCacheImageOutputStream(bytes)) {
            ImageIO.write(image, "png", png);
        } catch (IOException e) {
            throw UserFiles.refusal(file, e);
        }
    }

    private static XYChart chart(Plot plot) {
        var chart = new XYChart(
                WIDTH, Math.max(HEIGHT, Math.min(100 + 22 * plot.curves().size(), 4 * HEIGHT)));
        chart.setTitle(plot.title());
        chart.setXAxisTitle(plot.x().title());
        chart.setYAxisTitle(plot.y().title());
        style(chart.getStyler(), plot);
        List<Marker> markers = List.of(
                SeriesMarkers.CIRCLE,
                SeriesMarkers.SQUARE,
                SeriesMarkers.DIAMOND,
                SeriesMarkers.TRIANGLE_UP,
                SeriesMarkers.TRIANGLE_DOWN);
        int drawn = 0;
        for (Plot.Curve curve : plot.curves()) {
            if (curve.dots().isEmpty()) {
                continue;
            }
            var colour = new Color(COLOURS.get(drawn % COLOURS.size()));
            XYSeries line = add(chart, "line " + drawn, plot, curve.line());
            line.setMarker(SeriesMarkers.NONE);
            line.setLineColor(colour);
            line.setLineStyle(new BasicStroke(1.5f));
            line.setShowInLegend(false);
            XYSeries dots = add(chart, "dots " + drawn, plot, curve.dots());
            dots.setXYSeriesRenderStyle(XYSeries.XYSeriesRenderStyle.Scatter);
            dots.setMarker(markers.get(drawn % markers.size()));
            dots.setMarkerColor(colour);
            dots.setLabel(label(curve.name()));
            drawn++;
        }
        return chart;
    }

    private static void style(XYStyler style, Plot plot) {
        style.setChartBackgroundColor(Color.WHITE);
        style.setChartTitleFont(font(Font.BOLD, 15));
        style.setChartPadding(14);
        style.setAxisTitleFont(font(Font.PLAIN, 13));
        style.setAxisTickLabelsFont(font(Font.PLAIN, 12));
        style.setAxisTicksLineVisible(false);
        style.setPlotBorderColor(Color.LIGHT_GRAY);
        style.setPlotGridLinesColor(new Color(0xE8E8E8));
        style.setPlotGridLinesStroke(new BasicStroke(1));
        style.setLegendFont(font(Font.PLAIN, 12));
        style.setLegendBorderColor(Color.WHITE);
        style.setLegendPosition(Styler.LegendPosition.OutsideE);
        style.setMarkerSize(7);
        style.setXAxisTickLabelsFormattingFunction(place -> tick(plot.x(), place));
        style.setYAxisTickLabelsFormattingFunction(place -> tick(plot.y(), place));
        if (!plot.y().logarithmic()) {
            style.setYAxisMin(0.0);
        }
    }

    private static XYSeries add(XYChart chart, String key, Plot plot, List<Plot.Dot> dots) {
        return chart.addSeries(
                key,
                dots.stream().mapToDouble(dot -> place(plot.x(), dot.x())).toArray(),
                dots.stream().mapToDouble(dot -> place(plot.y(), dot.y())).toArray());
    }

    /** XChart's own logarithmic axes mark only powers of ten, and sizes often span fewer than two. */
    private static double place(Plot.Axis axis, double value) {
        return axis.logarithmic() ? Fit.log2(value) : value;
    }

    private static String tick(Plot.Axis axis, double place) {
        double value = axis.logarithmic() ? Math.pow(2, place) : place;
        return value >= 10 && (axis.logarithmic() || value == Math.rint(value))
                ? Table.decimal(value, 0)
                : BigDecimal.valueOf(value)
                        .round(new MathContext(axis.logarithmic() ? 2 : 6))
                        .stripTrailingZeros()
                        .toPlainString();
    }

    private static String label(String name) {
        String line = Text.oneLine(name);
        return line.length() > LONGEST_LABEL ? line.substring(0, LONGEST_LABEL) + "..." : line;
    }

    private static Font font(int style, int size) {
        return new Font(Font.SANS_SERIF, style, size);
    }
}
