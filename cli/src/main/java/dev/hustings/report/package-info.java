/** Shows a run as one HTML page that needs nothing else. {@link dev.hustings.report.ReportWriter} is the way in. */
@NullMarked
package dev.hustings.report;

import org.jspecify.annotations.NullMarked;
