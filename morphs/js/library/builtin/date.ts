import { throwTypeError } from "../errors";
import { dateNow, noticeTime, schedule } from "../timers";

export class DateClass {
  static $new(): never {
    throwTypeError("Date is not supported, apart from Date.now");
  }
  static now(): number {
    if (__uses(schedule)) noticeTime();
    return dateNow();
  }
}
