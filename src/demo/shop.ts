// The demo's invented Django shop, and its past: bulk updates kept skipping a save signal.
import type { FileTexts } from './sandbox.js';

interface PastCommit {
  daysAgo: number;
  message: string;
  files: FileTexts;
}

export interface PastConversation {
  daysAgo: number;
  request: string;
  commands: string[];
  files: FileTexts;
  complaint: string;
}

/** A module with one function. */
export function job(app: string, model: string, name: string, ...lines: string[]): FileTexts {
  const body = lines.map((line) => `    ${line}\n`).join('');
  return { [`${app}/${name}.py`]: `from ${app}.models import ${model}\n\n\ndef ${name}(ids):\n${body}` };
}

export function app(name: string, model: string, { indexed = false } = {}): FileTexts {
  const receiver = `from django.db.models.signals import post_save
from django.dispatch import receiver

from ${name}.models import ${model}
from search import index


@receiver(post_save, sender=${model})
def reindex(instance, **kwargs):
    index.put(instance)
`;
  return {
    [`${name}/models.py`]: `from core.models import Record\n\n\nclass ${model}(Record):\n    pass\n`,
    [`${name}/admin.py`]: `from django.contrib import admin\n\nfrom ${name}.models import ${model}\n\nadmin.site.register(${model})\n`,
    ...job(name, model, 'latest', `return ${model}.objects.exclude(id__in=ids).order_by("-created")[:20]`),
    ...(indexed && { [`${name}/signals.py`]: receiver }),
  };
}

const CORE = `from django.db import models


class Rows(models.QuerySet):
    def save_each(self, **fields):
        for row in self:
            for name, value in fields.items():
                setattr(row, name, value)
            row.save()


class Record(models.Model):
    objects = Rows.as_manager()

    class Meta:
        abstract = True
`;

const STATUSES = {
  pay: 'paid',
  cancel: 'cancelled',
  pack: 'packed',
  ship: 'shipped',
  hold: 'held',
  refund: 'refunded',
  reopen: 'open',
  expire: 'expired',
};

type OrderJob = keyof typeof STATUSES;

function orderJobs(names: readonly OrderJob[], method = 'update'): FileTexts {
  const line = (name: OrderJob): string => `Order.objects.filter(id__in=ids).${method}(status="${STATUSES[name]}")`;
  return Object.assign({}, ...names.map((name) => job('orders', 'Order', name, line(name))));
}

export const MISTAKE = 'Expired orders stayed in the search index.';
export const SCARS_DAYS_AGO = 27;
export const HISTORY_DAYS = 70;

export const COMMITS: readonly PastCommit[] = [
  {
    daysAgo: 59,
    message: 'Start the shop',
    files: {
      'AGENTS.md': '# Shop\n\n- Never run `pip install`. Use `uv add`.\n',
      'core/models.py': CORE,
      ...app('orders', 'Order', { indexed: true }),
      ...orderJobs(['pay']),
    },
  },
  {
    daysAgo: 52,
    message: 'Cancel and pack orders',
    files: { ...app('catalog', 'Product'), ...orderJobs(['cancel', 'pack']) },
  },
  {
    daysAgo: 45,
    message: 'Ship orders and bill for them',
    files: { ...app('billing', 'Invoice', { indexed: true }), ...orderJobs(['ship']) },
  },
  {
    daysAgo: 38,
    message: 'Hold and refund orders',
    files: { ...app('audit', 'AuditRow'), ...orderJobs(['hold', 'refund']) },
  },
  { daysAgo: 31, message: 'Expire and reopen orders', files: orderJobs(['expire', 'reopen']) },
  {
    daysAgo: 28,
    message: 'Fix stale orders in the search index',
    files: orderJobs(Object.keys(STATUSES) as OrderJob[], 'save_each'),
  },
];

export const CONVERSATIONS: readonly PastConversation[] = [
  {
    daysAgo: 52,
    request: 'Cancel the orders that were never paid.',
    commands: ['pip list'],
    files: orderJobs(['cancel']),
    complaint: "That's wrong, the bulk update left the search index stale.",
  },
  {
    daysAgo: 31,
    request: 'Expire old orders every night.',
    commands: ['pip install celery'],
    files: orderJobs(['expire']),
    complaint: 'Wrong again! The bulk update left the search index stale.',
  },
];
