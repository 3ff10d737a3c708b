/**
 * For JUnit 5 tests: {@link dev.hustings.testkit.HustingsTestKit} runs scenarios on actors or in the simulator, and
 * {@link dev.hustings.testkit.FaultyNetwork} puts faulty links between ordinary actors.
 */
@NullMarked
package dev.hustings.testkit;

import org.jspecify.annotations.NullMarked;
