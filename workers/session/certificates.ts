// Says how to accept a certificate that the browser has refused.
import { CERTIFICATE_ADVICE } from "../../src/shared/certificates.js";
import { originOf } from "../../src/shared/urls.js";
import { isRefusedCertificate } from "../driver/network-errors.js";
import type { NetworkLog } from "../network/log.js";
import type { RunningJob } from "../thread/running-job.js";

export function withCertificateAdvice(message: string): string {
  return isRefusedCertificate(message) ? `${message} Its certificate was refused. ${CERTIFICATE_ADVICE}` : message;
}

/** For the page's other hosts, such as its API's. */
export function warnOfCertificates(run: RunningJob, log: NetworkLog): void {
  log.on("end", ({ request, error = "" }) => {
    const origin = originOf(request.url);
    if (isRefusedCertificate(error) && origin !== originOf(run.task.visit.url))
      run.warn(`The certificate of ${origin} was refused. ${CERTIFICATE_ADVICE}`);
  });
}
