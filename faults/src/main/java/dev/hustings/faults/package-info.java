/**
 * Fault plans: what goes wrong, where and when. A plan means the same on every engine. Start from {@link
 * dev.hustings.faults.Faults} and {@link dev.hustings.faults.Scenario}.
 */
@NullMarked
package dev.hustings.faults;

import org.jspecify.annotations.NullMarked;
