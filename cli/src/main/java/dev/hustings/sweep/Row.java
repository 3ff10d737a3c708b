package dev.hustings.sweep;

import java.util.Map;

/**
 * One series at one size.
 *
 * @param failed the samples that did not complete, and so count in no measure
 * @param measures by name; empty if no sample completed
 */
public record Row(
        String series,
        String topology,
        int processors,
        int deadLinks,
        int samples,
        int failed,
        Map<String, Spread> measures) {

    public int completed() {
        return samples - failed;
    }

    /** Throws {@link IllegalStateException} if no sample completed, or the sweep did not take this measure. */
    public Spread of(Measure measure) {
        Spread spread = measures.get(measure.name());
        if (spread == null) {
            throw new IllegalStateException(series + " on " + topology + " has no figure for " + measure.name());
        }
        return spread;
    }

    /** Messages without declarations. */
    public Spread messages() {
        return of(Measure.MESSAGES);
    }
}
