import { until } from '../../support/wait.mjs';

/** `until`, for checks that can throw while the window or the menu is being redrawn. */
export async function retry(what, check) {
  let last = '';
  const attempt = async () => {
    try {
      return await check();
    } catch (error) {
      last = ` (${error.message})`;
    }
  };
  return until(attempt, what).catch((error) => {
    throw new Error(error.message + last);
  });
}
